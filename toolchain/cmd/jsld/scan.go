package main

import (
	"encoding/json"
	"fmt"
	"os"

	"rules_jsld/toolchain/scan"
)

// runScan serves the Gazelle extension. It takes a JSON list of paths on standard input.
func runScan(c console, _ []string) int {
	var files []string
	var result *scan.Result
	err := json.NewDecoder(os.Stdin).Decode(&files)
	if err == nil {
		result, err = scan.Scan(os.DirFS("."), files)
	}
	if err == nil {
		err = json.NewEncoder(c.out).Encode(result)
	}
	if err != nil {
		fmt.Fprintln(c.err, "jsld scan:", err)
		return failed
	}
	return succeeded
}
