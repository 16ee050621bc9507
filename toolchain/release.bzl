"""The prebuilt programs, as (URL, integrity) by (os, cpu). tools/release fills it in; a checkout has none."""

BINARIES = {}
