package runtime_test

import (
	"cmp"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rules_jsld/tests/browser"
)

// lasting is a test whose clean-ups wait for the end of all tests.
type lasting struct{ testing.TB }

var cleanUps []func()

func (lasting) Cleanup(f func()) { cleanUps = append(cleanUps, f) }

func TestMain(m *testing.M) {
	m.Run()
	for _, cleanUp := range slices.Backward(cleanUps) {
		cleanUp()
	}
}

var chromium *browser.Browser

// server serves bundles on the loopback interface, as badly as a test asks. Files go by the last
// piece of their path, with # for the hash.
type server struct {
	*httptest.Server
	t      *testing.T
	header http.Header

	mutex    sync.Mutex
	files    map[string]string
	faults   map[string][]fault
	requests map[string][]*http.Request
}

// fault spoils the answer to one request. It returns the body to send.
type fault func(r *http.Request, body string) string

func drop(*http.Request, string) string { panic(http.ErrAbortHandler) }

func corrupt(_ *http.Request, body string) string { return body + "\n/* changed on the way */" }

// serve starts a server with a bundle in its root.
func serve(t *testing.T, b built) *server {
	s := &server{t: t, files: map[string]string{}, faults: map[string][]fault{}, requests: map[string][]*http.Request{}}
	s.header = http.Header{"Cache-Control": {"no-store"}, "Access-Control-Allow-Origin": {"*"}}
	s.Server = httptest.NewUnstartedServer(s)
	s.Config.SetKeepAlivesEnabled(false) // A browser repeats a request that fails on a used connection.
	s.Start()
	t.Cleanup(func() { s.CloseClientConnections(); s.Close() })
	return s.mount("/", b)
}

func (s *server) mount(prefix string, b built) *server {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for name, text := range b.files {
		s.files[prefix+name] = text
	}
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := unhashed(path.Base(r.URL.Path))
	s.mutex.Lock()
	body, found := s.files[r.URL.Path]
	faults, turn := s.faults[name], len(s.requests[name])
	s.requests[name] = append(s.requests[name], r)
	s.mutex.Unlock()
	if !found {
		http.NotFound(w, r)
		return
	}
	if turn < len(faults) {
		body = faults[turn](r, body)
	}
	for key, values := range s.header {
		w.Header()[key] = values
	}
	// Without a charset, as many servers do.
	kind, _, _ := strings.Cut(cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"), ";")
	w.Header().Set("Content-Type", kind)
	_, _ = w.Write([]byte(body))
}

// spoil gives the first requests for a file a fault each.
func (s *server) spoil(name string, faults ...fault) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.faults[name] = append(s.faults[name], faults...)
}

// hold delays the first answer for a file until the returned function is called.
func (s *server) hold(name string) (release func()) {
	released := make(chan struct{})
	s.spoil(name, func(r *http.Request, body string) string {
		select {
		case <-released:
		case <-r.Context().Done():
		}
		return body
	})
	return func() { close(released) }
}

func (s *server) count(name string) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.requests[name])
}

// await returns the first request for a file, once there is one.
func (s *server) await(name string) *http.Request {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); s.count(name) == 0; time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("%s was never requested", name)
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.requests[name][0]
}

// open loads a file in the Chromium that all tests share. The page must throw nothing.
func (s *server) open(file string) *browser.Page {
	s.t.Helper()
	if chromium == nil {
		chromium = browser.Start(lasting{s.t})
	}
	page := chromium.Open(s.t, s.URL+"/"+file)
	s.t.Cleanup(func() {
		if errors := page.Errors(); len(errors) > 0 {
			s.t.Errorf("the page threw %q", errors)
		}
	})
	return page
}

// show opens a page with some HTML in its body.
func (s *server) show(html string) *browser.Page {
	s.t.Helper()
	s.mount("/", built{files: map[string]string{"page.html": "<!doctype html><body>" + html}})
	return s.open("page.html")
}

// scripts returns the tags that load some entries, given the flags that they were built with.
func scripts(flags string, files ...string) (tags string) {
	kind := `type="module"`
	if strings.Contains(flags, "--format=") && !strings.Contains(flags, "--format=esm") {
		kind = `charset="utf-8"`
	}
	for _, file := range files {
		tags += `<script ` + kind + ` src="` + file + `"></script>`
	}
	return tags
}

var text = browser.Eval[string]
