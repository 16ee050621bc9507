"""The module extensions of rules_jsld. docs/npm.md is their manual."""

load("//rules/private/npm:extension.bzl", _npm = "npm")

npm = _npm
