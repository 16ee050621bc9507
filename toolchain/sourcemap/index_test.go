package sourcemap

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomTexts returns texts with every kind of line break, and the offsets in each at which a token could start.
func randomTexts(visit func(text string, offsets []int)) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\n", "a", "let x = \"\\\t\x01\";", "\r\n", "é", "\u2028", "😀", "\r;"}
	for i := range 1000 {
		var text strings.Builder
		offsets := []int{0}
		for range random.IntN(300) {
			text.WriteString(pieces[random.IntN(3+i%6)])
			offsets = append(offsets, text.Len())
		}
		if i%5 == 0 {
			random.Shuffle(len(offsets), func(a, b int) { offsets[a], offsets[b] = offsets[b], offsets[a] })
		}
		visit(text.String(), offsets)
	}
}

func TestIndexAgreesWithAdvance(t *testing.T) {
	var index Index
	randomTexts(func(text string, offsets []int) {
		index.Reset(text)
		for _, offset := range offsets {
			var want Position
			if Advance(&want, text[:offset]); index.Position(offset) != want {
				t.Fatalf("%q at %d: got %v, want %v", text, offset, index.Position(offset), want)
			}
		}
	})
}

func TestQuotedTextReadsBack(t *testing.T) {
	randomTexts(func(text string, _ []int) {
		var got string
		if err := json.Unmarshal(AppendQuoted(nil, text), &got); err != nil || got != text {
			t.Fatalf("%q became %q, %v", text, got, err)
		}
	})
}
