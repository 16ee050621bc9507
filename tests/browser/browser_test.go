package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// Other tests take an empty list of errors as proof, so the helper must be seen to catch them.
func TestPageReportsWhatHappens(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><script>console.log("no error")</script>
			<button onclick="this.textContent = 'pressed'; throw new Error('boom')">press</button>`)
	}))
	defer server.Close()
	page := Start(t).Open(t, server.URL)
	page.Click("button")
	page.WaitFor("document.querySelector('button').textContent !== 'press'")
	if got := page.Text("button"); got != "pressed" {
		t.Errorf("the button says %q", got)
	}
	if got := Eval[int](page, "Promise.resolve(6 * 7)"); got != 42 {
		t.Errorf("Eval gave %d", got)
	}
	if got := page.Errors(); len(got) != 1 || !strings.Contains(got[0], "boom") {
		t.Errorf("the errors are %q", got)
	}
}
