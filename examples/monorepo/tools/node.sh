#!/bin/sh
# Runs the Node.js on the path. To pin one, take it from rules_nodejs's toolchain.
exec node "$@"
