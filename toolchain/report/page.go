package report

import (
	_ "embed"
	"encoding/json"
	"html"
	"strings"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
	//go:embed treemap.js
	treemap string
	//go:embed page.js
	script string
)

// Page returns the report as one HTML file that needs no other.
func (r *Report) Page() []byte {
	data, _ := json.Marshal(r) // It escapes <, so no path or source line can end the script.
	_, code, _ := strings.Cut(script, "from './treemap.js';")
	return []byte(strings.NewReplacer(
		"NAME", html.EscapeString(r.Name), "/* STYLE */", style, "/* DATA */", string(data), "/* SCRIPT */", treemap+code,
	).Replace(markup))
}
