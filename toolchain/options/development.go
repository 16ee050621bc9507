package options

import "maps"

// Serve is the options of a development server.
type Serve struct {
	Port       int               `flag:"port" default:"8000" help:"The port to listen on. 0 takes any that is free."`
	Host       string            `flag:"host" default:"127.0.0.1" help:"The address to listen on. 0.0.0.0 lets other machines read the sources."`
	AllowHosts []string          `flag:"allow-hosts" help:"A host name, besides localhost, by which pages may reach the server."`
	Base       string            `flag:"base" help:"The URL path of the bundle's files. The default is the public path if that is one, or else /."`
	Proxy      map[string]string `flag:"proxy" help:"Pass requests and WebSockets under a path to a backend: /api=http://localhost:8080."`
	NoFallback bool              `flag:"no-fallback" help:"Answer 404, and not with the home page, when a browser navigates to a path that has no file."`
}

// ForDevelopment returns the options that a development server builds with: those that make code
// readable and replaceable, whatever the bundle asks for in production.
func (b Bundle) ForDevelopment() Bundle {
	b.Hot, b.Minify, b.Sourcemap = true, false, "linked"
	define := map[string]string{}
	maps.Copy(define, b.Define)
	define["process.env.NODE_ENV"], b.Define = `"development"`, define
	return b
}
