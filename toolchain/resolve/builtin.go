package resolve

import "strings"

// builtins has the modules that Node provides without a node: prefix. Newer ones all need it, so
// the list is closed.
var builtins = func() map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(`
		_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server
		_stream_duplex _stream_passthrough _stream_readable _stream_transform _stream_wrap
		_stream_writable _tls_common _tls_wrap assert assert/strict async_hooks buffer child_process
		cluster console constants crypto dgram diagnostics_channel dns dns/promises domain events fs
		fs/promises http http2 https inspector inspector/promises module net os path path/posix
		path/win32 perf_hooks process punycode querystring readline readline/promises repl stream
		stream/consumers stream/promises stream/web string_decoder sys timers timers/promises tls
		trace_events tty url util util/types v8 vm wasi worker_threads zlib`) {
		set[name] = true
	}
	return set
}()

func isBuiltin(specifier string) bool {
	return builtins[specifier] || strings.HasPrefix(specifier, "node:")
}

// module resolves the name of a package, with any subpath, or of one of Node's modules.
func (r *Resolver) module(q request, specifier string) (found, error) {
	if !isBuiltin(specifier) {
		file, err := r.inPackage(q, specifier)
		return found{file: file}, err
	}
	name := strings.TrimPrefix(specifier, "node:")
	if r.config.Platform == "node" {
		return found{other: Result{Path: "node:" + name, Kind: Builtin}}, nil
	}
	// The npm package "test" has nothing to do with node:test.
	if builtins[name] {
		if file, err := r.inPackage(q, name); !IsNotFound(err) {
			return found{file: file}, err
		}
	}
	return found{}, notFound("%q is part of Node, and this bundle is for browsers", specifier).
		WithHint("Set platform to node, use alias to put a browser package in its place, or list it in external.")
}
