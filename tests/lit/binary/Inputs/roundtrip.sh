#!/bin/sh
# roundtrip.sh ENV IN.spv: writes IN directly and through text, checks that both give the same valid
# bytes and that those are a fixed point, and prints their disassembly.
set -e
spirv-val --target-env "$1" "$2"
spv-opt "$2" --emit=spirv -o "$2.direct"
spv-opt "$2" | spv-opt --emit=spirv -o "$2.text"
spv-opt "$2.direct" --emit=spirv -o "$2.again"
cmp "$2.direct" "$2.text"
cmp "$2.direct" "$2.again"
spirv-val --target-env "$1" "$2.direct"
spirv-dis --no-color "$2.direct"
