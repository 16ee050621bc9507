package graph

import (
	"fmt"
	"strings"
	"testing"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/resolve"
)

// faultyHost has one file, whose object comes from a function.
type faultyHost struct {
	Host
	load func() *object.Object
}

func (faultyHost) Entry(path string) (resolve.Result, error) {
	return resolve.Result{Path: path, Kind: resolve.File}, nil
}

func (h faultyHost) Load(string) (*object.Object, error) { return h.load(), nil }

func TestPanicInTheHostIsAnError(t *testing.T) {
	_, problems := Load(t.Context(), faultyHost{load: func() *object.Object { panic("boom") }}, []string{"a.js"})
	if !problems.Failed() || !strings.Contains(problems.String(), "boom") {
		t.Errorf("got %q", problems)
	}
}

// On a goroutine of the loader's own, a panic would end the whole worker.
func TestPanicInTheLoaderReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "out of range") {
			t.Errorf("recovered %q", cause)
		}
	}()
	exportOfNoSymbol := &object.Object{Header: object.Header{Kind: object.ESM}, Exports: []object.Export{{Symbol: 7}}}
	Load(t.Context(), faultyHost{load: func() *object.Object { return exportOfNoSymbol }}, []string{"a.js", "b.js", "c.js"})
}
