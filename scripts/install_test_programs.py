"""Gives the tests their servers and a browser. All but the browser go in .tools, and no system service starts."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import rattler

TOOLS = Path(__file__).parents[1] / ".tools"
FROM_CONDA_FORGE = ["minio-server", "postgresql", "etcd", "kubernetes-server", "kubernetes-client"]
OPENID_PROVIDER = "oidc-provider@8.8.1"


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], cwd=TOOLS, check=True, stdout=subprocess.DEVNULL)


def from_debian() -> None:
    if not shutil.which("apt-get"):
        sys.exit("The tests need nats-server and chromium on the PATH. Install them, and run this again.")
    as_root = ["sudo"] if os.geteuid() else []
    run(*as_root, "apt-get", "update", "-qq")
    if not shutil.which("chromium"):
        run(*as_root, "apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium")
    if not shutil.which("nats-server"):
        run("apt-get", "download", "nats-server")
        run("dpkg-deb", "--extract", next(TOOLS.glob("nats-server_*.deb")), "nats")
        shutil.copy(next((TOOLS / "nats").glob("**/*bin/nats-server")), TOOLS / "bin")


async def from_conda_forge(packages: list[str]) -> None:
    solved = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(solved, TOOLS / "conda", show_progress=False)


def main() -> None:
    (TOOLS / "bin").mkdir(parents=True, exist_ok=True)
    if not (shutil.which("nats-server") and shutil.which("chromium")):
        from_debian()
    missing = [package for program, package in (("npm", "nodejs"), ("curl", "curl")) if not shutil.which(program)]
    asyncio.run(from_conda_forge(FROM_CONDA_FORGE + missing))
    run("npm", "install", "--silent", "--no-save", "--ignore-scripts", "--prefix", TOOLS, OPENID_PROVIDER)


if __name__ == "__main__":
    main()
