"""The rules of rules_jsld. docs/bazel.md is their manual."""

load("//rules/private:js_bundle.bzl", _js_bundle = "js_bundle_macro")
load("//rules/private:js_bundle_size_test.bzl", _js_bundle_size_test = "js_bundle_size_test")
load("//rules/private:js_devserver.bzl", _js_devserver = "js_devserver_macro")
load("//rules/private:js_files.bzl", _js_files = "js_files")
load("//rules/private:js_library.bzl", _js_library = "js_library")
load("//rules/private:js_package.bzl", _js_package = "js_package")
load("//rules/private:js_source_tree.bzl", _js_source_tree = "js_source_tree")
load("//rules/private:js_tsconfig.bzl", _js_tsconfig = "js_tsconfig")
load("//rules/private:providers.bzl", _JsldInfo = "JsldInfo")
load("//rules/private:toolchain.bzl", _jsld_toolchain = "jsld_toolchain")

js_bundle = _js_bundle
js_bundle_size_test = _js_bundle_size_test
js_devserver = _js_devserver
js_files = _js_files
js_library = _js_library
js_package = _js_package
js_source_tree = _js_source_tree
js_tsconfig = _js_tsconfig
jsld_toolchain = _jsld_toolchain
JsldInfo = _JsldInfo
