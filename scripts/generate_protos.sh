#!/bin/sh
# Usage: scripts/generate_protos.sh PYTHON OUTPUT_FOLDER
set -eu
"$1" -m grpc_tools.protoc -I protos --python_out="$2" --pyi_out="$2" protos/lectern_core/v1/*.proto
"$1" -m grpc_tools.protoc -I protos --grpc_python_out="$2" protos/lectern_core/v1/jobs.proto \
    protos/lectern_core/v1/index_service.proto
