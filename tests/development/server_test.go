package development

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

// get returns a response's status and body. Headers come as names and values in turn.
func get(t *testing.T, address string, headers ...string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	check(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, string(body)
}

func TestServerKeepsToItsRoots(t *testing.T) {
	p := newProject(t, map[string]string{
		"main.js": "console.log(1)", "secret.txt": "secret", "robots.txt": "robots",
		"public/index.html": "home", "public/a b.txt": "spaced", "public/.env": "secret", "public/docs/index.html": "docs",
	})
	check(t, os.Symlink("../secret.txt", p.Path("public/link.txt")))
	address := p.serve("main.js", "--static=public", "--static=/robots=robots.txt", "--allow-hosts=dev.test")
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Errorf("it listens on %s", address)
	}
	for _, c := range []struct {
		path    string
		headers []string
		status  int
		body    string
	}{
		{"", nil, 200, "home"},
		{"a%20b.txt", nil, 200, "spaced"},
		{"docs/", nil, 200, "docs"},
		{"robots", nil, 200, "robots"},
		{"users/1", []string{"Accept", "text/html"}, 200, "home"},
		{"missing.js", nil, 404, ""},
		{"secret.txt", nil, 404, ""},
		{"../secret.txt", nil, 404, ""},
		{"%2e%2e/secret.txt", nil, 404, ""},
		{"docs/..%2f..%2fsecret.txt", nil, 404, ""},
		{"/" + p.Path("secret.txt"), nil, 404, ""},
		{"link.txt", nil, 404, ""},
		{".env", nil, 404, ""},
		{"main.js", []string{"Host", "localhost:1"}, 200, "console.log(1)"},
		{"main.js", []string{"Host", "dev.test", "Origin", "http://dev.test"}, 200, "console.log(1)"},
		{"main.js", []string{"Host", "other.test"}, 403, "--allow-hosts"},
		{"main.js", []string{"Origin", "http://other.test"}, 403, "--allow-hosts"},
		{"main.js", []string{"Origin", "null"}, 403, "--allow-hosts"},
		{"main.js", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "no-cors"}, 403, "another origin"},
		{"", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"}, 200, "home"},
		{"@jsld/socket", []string{"Origin", "http://localhost:1", "Upgrade", "websocket"}, 403, "--allow-hosts"},
	} {
		if status, body := get(t, address+c.path, c.headers...); status != c.status || !strings.Contains(body, c.body) || strings.Contains(body, "secret") {
			t.Errorf("/%s with %q gave %d %.80q, want %d %q", c.path, c.headers, status, body, c.status, c.body)
		}
	}
	if status, _ := get(t, p.serve("main.js", "--no-fallback")+"users/1", "Accept", "text/html"); status != 404 {
		t.Errorf("without the fallback, a route gave %d", status)
	}
}

func TestProxy(t *testing.T) {
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api/echo" {
			fmt.Fprint(w, "backend ", r.Method, " ", r.URL)
		} else if socket, err := websocket.Accept(w, r, nil); err == nil { // It checks the origin.
			defer socket.CloseNow()
			kind, data, _ := socket.Read(r.Context())
			_ = socket.Write(r.Context(), kind, data)
		}
	}))
	defer backend.Close()
	address := newProject(t, map[string]string{"main.js": ""}).serve("main.js", "--proxy=/api="+backend.URL)

	_, body := get(t, address+"api/users?page=2", "Accept", "text/html")
	expectIn(t, body, "backend GET /api/users?page=2")
	if status, _ := get(t, address+"apiary"); status != 404 {
		t.Errorf("a path that only starts like the proxy's gave %d", status)
	}
	socket, _, err := websocket.Dial(t.Context(), address+"api/echo", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {strings.TrimSuffix(address, "/")}}})
	check(t, err)
	defer socket.CloseNow()
	check(t, socket.Write(t.Context(), websocket.MessageText, []byte("ping")))
	if _, echo, err := socket.Read(t.Context()); string(echo) != "ping" {
		t.Errorf("the WebSocket gave %q, %v", echo, err)
	}

	backend.Close()
	if status, body := get(t, address+"api/users"); status != http.StatusBadGateway || !strings.Contains(body, "Check that it is running") {
		t.Errorf("with the backend down, it gave %d %q", status, body)
	}
}

func TestUpdateCarriesOnlyWhatChanged(t *testing.T) {
	p := newProject(t, map[string]string{
		"main.ts": "import './a'; import './b'", "b.ts": "console.log('b')",
		"a.ts": "import { x } from './x';\n\nconsole.log('a', x as number, marker)", "x.ts": "export const x = 1",
	})
	address := p.serve("main.ts")
	_, script := get(t, address+"main.js")
	type message struct {
		Reload bool
		Update struct {
			Modules []struct{ ID, Hash, Code string }
		}
	}
	connect := func(version string) func() message {
		socket, _, err := websocket.Dial(t.Context(), address+"@jsld/socket?"+url.Values{"script": {"main.js"}, "version": {version}}.Encode(), nil)
		check(t, err)
		context.AfterFunc(t.Context(), func() { _ = socket.CloseNow() })
		return func() (m message) {
			_, text, err := socket.Read(t.Context())
			check(t, err)
			check(t, json.Unmarshal(text, &m))
			return m
		}
	}
	version := regexp.MustCompile(`"version":"(\w+)"`).FindStringSubmatch(script)[1]
	next := connect(version)
	if next().Reload {
		t.Error("a page that is up to date was told to reload")
	}
	p.edit("a.ts", "'a'", "'A'")
	modules := next().Update.Modules
	if len(modules) != 1 || modules[0].ID != "a.ts" {
		t.Fatalf("the update holds %+v", modules)
	}
	if late := connect(version)(); len(late.Update.Modules) != 1 {
		t.Errorf("a page that connected after the edit got %+v", late)
	}
	if !connect("unknown")().Reload {
		t.Error("a page from another run of the server was not told to reload")
	}

	// Node finds where a name after a filled hole comes from.
	_, sourceMap := get(t, address+"@jsld/maps/"+modules[0].Hash)
	lines := strings.Split(modules[0].Code[:strings.Index(modules[0].Code, "marker")], "\n")
	node := exec.Command("node", "-p", fmt.Sprintf(`e = new (require('module').SourceMap)(%s).findEntry(%d, %d); [e.originalSource, e.originalLine, e.originalColumn].join()`,
		sourceMap, len(lines)-1, len(lines[len(lines)-1])))
	if place, err := node.CombinedOutput(); string(place) != "a.ts,2,30\n" {
		t.Errorf("the map leads to %s, %v", place, err)
	}
}
