package devserver

import (
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
)

// proxy passes on the requests under a path, WebSockets among them.
type proxy struct {
	folder string
	*httputil.ReverseProxy
}

// parseProxies returns the proxies, those with the longest paths first.
func parseProxies(backends map[string]string) (list []proxy, err error) {
	for prefix, address := range backends {
		backend, err := url.Parse(address)
		if err != nil || backend.Host == "" || backend.Scheme != "http" && backend.Scheme != "https" || !strings.HasPrefix(prefix, "/") {
			return nil, diag.Errorf(diag.Location{}, "cannot proxy %s to %s", prefix, address).WithHint("Write it as /api=http://localhost:8080.")
		}
		list = append(list, proxy{folderPath(prefix), newProxy(backend)})
	}
	slices.SortFunc(list, func(a, b proxy) int { return len(b.folder) - len(a.folder) })
	return list, nil
}

func newProxy(backend *url.URL) *httputil.ReverseProxy {
	address, _ := netip.ParseAddr(backend.Hostname())
	isLocal := address.IsLoopback() || backend.Hostname() == "localhost"
	return &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(backend)
			r.SetXForwarded()
			// A backend's own check compares Origin with Host. One on another machine needs its own name there.
			if isLocal {
				r.Out.Host = r.In.Host
			}
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, fmt.Sprintf("The backend at %s does not answer: %v\nCheck that it is running.", backend.Redacted(), err), http.StatusBadGateway)
		},
	}
}

func (s *Server) proxyFor(urlPath string) http.Handler {
	for _, p := range s.proxies {
		if strings.HasPrefix(folderPath(urlPath), p.folder) {
			return p
		}
	}
	return nil
}
