package compile

import (
	"math"

	es "github.com/evanw/esbuild/jsld"
)

// WarningNames lists the names that a warning in an object can have.
func WarningNames() []string {
	names := []string{"invalid-source-map"}
	for id := range uint8(math.MaxUint8) {
		if name := es.MsgIDToString(id); name != "" {
			names = append(names, name)
		}
	}
	return names
}
