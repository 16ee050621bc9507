// Package devserver serves a bundle while it is being edited, and tells its pages of each change.
// It does not build: jsld serve and js_devserver each hand it the outcome of their links.
package devserver

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"rules_jsld/toolchain/devlink"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/options"
)

// Server is a development server that is listening.
type Server struct {
	Base string // the URL path of the bundle's folder, from slash to slash
	URL  string // of the home page

	opts    options.Serve
	http    *http.Server
	proxies []proxy
	static  statics

	lock    sync.Mutex
	current *state
}

// state is what there is to serve. Each leads to the next, so that a page's socket misses none.
type state struct {
	site     *devlink.Site   // the last good one, if there has been one
	earlier  []*devlink.Site // a few before it, from which a page that is still loading may have its scripts
	problems string
	built    bool
	touched  []string // the URL paths of static files that changed since the state before

	next     *state
	outdated chan struct{} // closed once next is set
}

// Start listens, and serves until the context ends. Requests wait for the first Publish.
func Start(ctx context.Context, opts options.Serve, publicPath string) (*Server, error) {
	if opts.Base == "" && strings.HasPrefix(publicPath, "/") && !strings.HasPrefix(publicPath, "//") {
		opts.Base = publicPath
	}
	s := &Server{Base: folderPath(opts.Base), opts: opts, current: &state{outdated: make(chan struct{})}}
	var err error
	if s.proxies, err = parseProxies(opts.Proxy); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(opts.Host, strconv.Itoa(opts.Port)))
	if err != nil {
		return nil, diag.Errorf(diag.Location{}, "cannot start the server: %v", err).WithHint("Stop what has the port, or choose another with --port.")
	}
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	s.URL = "http://" + address.String() + "/"
	s.http = &http.Server{
		Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx },
	}
	go s.http.Serve(listener)
	go s.static.poll(ctx, func(paths []string) { s.advance(func(next *state) { next.touched = paths }) })
	context.AfterFunc(ctx, func() { _ = s.http.Close() })
	return s, nil
}

func folderPath(urlPath string) string { return strings.TrimSuffix(path.Clean("/"+urlPath), "/") + "/" }

// Publish gives the outcome of a link. Without a site, pages keep the last one, under the errors.
func (s *Server) Publish(site *devlink.Site, problems diag.List) {
	var errors diag.List
	for _, d := range problems {
		if d.Severity == diag.Error {
			errors = append(errors, d)
		}
	}
	s.advance(func(next *state) {
		const remembered = 4
		if site != nil && next.site != nil {
			next.earlier = append([]*devlink.Site{next.site}, next.earlier[:min(len(next.earlier), remembered-1)]...)
		}
		next.site, next.problems, next.built = cmp.Or(site, next.site), errors.String(), true
	})
}

func (s *Server) advance(change func(next *state)) {
	s.lock.Lock()
	defer s.lock.Unlock()
	last := s.current
	s.current = &state{site: last.site, earlier: last.earlier, problems: last.problems, built: last.built, outdated: make(chan struct{})}
	change(s.current)
	last.next = s.current
	close(last.outdated)
}

// await returns the current state once there has been a build, or nil if the request ends first.
func (s *Server) await(ctx context.Context) *state {
	s.lock.Lock()
	now := s.current
	s.lock.Unlock()
	for now != nil && !now.built {
		now = now.following(ctx)
	}
	return now
}

func (s *state) following(ctx context.Context) *state {
	select {
	case <-s.outdated:
		return s.next
	case <-ctx.Done():
		return nil
	}
}

// serve tries the bundle, then static files, then proxies, and then the home page.
func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if reason := s.refusal(r); reason != "" {
		http.Error(w, reason, http.StatusForbidden)
		return
	}
	now := s.await(r.Context())
	if now == nil {
		return
	}
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	name, inBundle := strings.CutPrefix(r.URL.Path, s.Base)
	switch backend := s.proxyFor(r.URL.Path); {
	case reads && inBundle && s.serveBundle(w, r, now, name):
	case reads && s.static.serve(w, r, r.URL.Path):
	case backend != nil:
		backend.ServeHTTP(w, r)
	case !reads:
		http.Error(w, "Only a backend can take this method. Name one with --proxy.", http.StatusMethodNotAllowed)
	case r.URL.Path == "/" || inBundle && name == "" || !s.opts.NoFallback && strings.Contains(r.Header.Get("Accept"), "text/html"):
		s.serveHome(w, r, now)
	case now.site == nil && inBundle && path.Ext(name) == ".js":
		serveScript(w, r, devlink.Placeholder(s.Base, name))
	default:
		http.NotFound(w, r)
	}
}

func (s *Server) serveBundle(w http.ResponseWriter, r *http.Request, now *state, name string) bool {
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	hash, isMap := strings.CutPrefix(name, devlink.Reserved+"maps/")
	switch site := now.site; {
	case name == devlink.Reserved+"socket":
		serveSocket(w, r, now)
	case site == nil && name == devlink.Reserved+"errors.js":
		serveScript(w, r, devlink.Placeholder(s.Base, name))
	case site == nil:
		return false
	case site.Scripts[name] != nil:
		serveScript(w, r, site.Scripts[name])
	case site.Files[name] != nil:
		serveBytes(w, r, name, site.Files[name])
	case isMap:
		sourceMap := site.SourceMap(hash)
		if sourceMap == nil {
			return false
		}
		serveBytes(w, r, "map.json", sourceMap)
	default:
		return false
	}
	return true
}

func (s *Server) serveHome(w http.ResponseWriter, r *http.Request, now *state) {
	switch {
	case now.site != nil && now.site.HasPage:
		serveBytes(w, r, "index.html", now.site.Home)
	case s.static.serve(w, r, "/"):
	case now.site != nil:
		serveBytes(w, r, "index.html", now.site.Home)
	default:
		serveBytes(w, r, "index.html", fmt.Appendf(nil, "<!doctype html>\n<script src=\"%s\"></script>\n", devlink.URL(s.Base, devlink.Reserved+"errors.js")))
	}
}

// setHeaders makes a browser ask again each time, and keeps the answer from other sites' pages.
func setHeaders(w http.ResponseWriter) {
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("X-Content-Type-Options", "nosniff")
}

func serveBytes(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	setHeaders(w)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

func serveScript(w http.ResponseWriter, r *http.Request, script *devlink.Script) {
	setHeaders(w)
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	_ = script.Write(w) // It fails only if the browser has gone.
}
