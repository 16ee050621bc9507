// Package web holds the front end.
package web

import "embed"

// Files is the page, and under app/ the output of js_bundle.
//
//go:embed index.html app
var Files embed.FS
