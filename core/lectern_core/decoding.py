import io

from charset_normalizer import from_bytes

from lectern_core.errors import InputError

# Left to choose among all that it knows, the detector reads short Italian text as Baltic or Czech.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp1253",
              "cp1255", "cp1256", "gb18030", "big5", "cp932", "cp949"]  # fmt: skip


def decode_text(content: bytes, name: str) -> str:
    """Turn a user's file into text with plain line ends and no byte-order mark."""
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.5, preemptive_behaviour=False)
    match = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if match is None:
        raise InputError(name, "this is not a text file", "Save it as UTF-8 text")
    return io.StringIO(str(match).replace("\ufeff", ""), newline=None).read()
