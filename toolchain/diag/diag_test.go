package diag

import (
	"strings"
	"testing"
)

func TestFormat(t *testing.T) {
	text := "first\r\n\tlet é = oops;\r\nlast"
	got := Warnf("named", At("a.js", text, strings.Index(text, "oops"), 4), "it is %s", "odd").WithHint("Mend it.").Error()
	want := "a.js:2:10: warning: it is odd [named]\n    2 |  let é = oops;\n      |          ^~~~\n  Mend it."
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLongLinesAndListsAreCut(t *testing.T) {
	line := strings.Repeat("x", 1<<20)
	list := make(List, 100)
	list[99] = Errorf(At("a.js", line, 1<<19, 1<<18), "bad")
	if got := list.String(); len(got) > 1000 || !strings.HasPrefix(got, "a.js:1:524289: error") || !strings.HasSuffix(got, "and 70 more\n") {
		t.Errorf("got %.2000s", got)
	}
}

func TestNearest(t *testing.T) {
	names := []string{"useState", "useEffect", "x"}
	for word, want := range map[string]string{"usestate": "useState", "useEfect": "useEffect", "render": "", "y": ""} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) is %q, not %q", word, got, want)
		}
	}
}
