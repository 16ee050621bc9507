"""The rules of rules_jsld. docs/bazel.md is their manual."""

load("//rules/private:js_bundle.bzl", _js_bundle = "js_bundle")
load("//rules/private:js_library.bzl", _js_library = "js_library")
load("//rules/private:js_package.bzl", _js_package = "js_package")
load("//rules/private:js_tsconfig.bzl", _js_tsconfig = "js_tsconfig")
load("//rules/private:providers.bzl", _JsldInfo = "JsldInfo")
load("//rules/private:toolchain.bzl", _jsld_toolchain = "jsld_toolchain")

js_bundle = _js_bundle
js_library = _js_library
js_package = _js_package
js_tsconfig = _js_tsconfig
jsld_toolchain = _jsld_toolchain
JsldInfo = _JsldInfo
