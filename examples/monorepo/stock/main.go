// Stock shows the warehouse what is left.
package main

import (
	"embed"
	"log"

	"example/monorepo/api"
	"example/monorepo/site"
)

//go:embed app
var files embed.FS

func main() { log.Fatal(site.Serve(files, api.Catalogue)) }
