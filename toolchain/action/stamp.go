package action

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"rules_jsld/toolchain/diag"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[A-Z][A-Z0-9_]*\}`) })

// stamp replaces each {KEY} in the values with its text in Bazel's status files. Without those
// files, as under --nostamp, every key stands for nothing.
func (c *call) stamp(values map[string]string, statusFiles []string) (err error) {
	status := map[string]string{}
	for _, file := range statusFiles {
		text, err := c.read(file)
		if err != nil {
			return err
		}
		for line := range strings.Lines(string(text)) {
			key, value, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
			status["{"+key+"}"] = value
		}
	}
	unknown := ""
	for name, value := range values {
		values[name] = placeholder().ReplaceAllStringFunc(value, func(key string) string {
			text, found := status[key]
			if !found && len(statusFiles) > 0 {
				unknown = max(unknown, key)
			}
			quoted, _ := json.Marshal(text) // The placeholder stands inside a JSON string.
			return string(quoted[1 : len(quoted)-1])
		})
	}
	if unknown != "" {
		return diag.Errorf(diag.Location{}, "link_define has %s, which is not in the workspace status", unknown).
			WithHint("Print a line that starts with that key from the --workspace_status_command.")
	}
	return nil
}
