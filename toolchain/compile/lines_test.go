package compile

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	es "github.com/evanw/esbuild/jsld"
)

func TestLineTablesEqualThePrinters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\n", "a", "let x = 1;", "\r\n", "é", "\u2028"}
	for i := range 500 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(3+i%4)])
		}
		if got, want := lineTablesOf(text.String(), 0), es.GenerateLineOffsetTables(text.String(), 0); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %v, want %v", text.String(), got, want)
		}
	}
}
