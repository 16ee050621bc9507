package sourcemap

import "testing"

func TestVLQ(t *testing.T) {
	for value, want := range map[int]string{0: "A", 1: "C", -1: "D", 15: "e", 16: "gB", -511: "/f", 512: "ggB", 123456789: "qxmvrH"} {
		if got := string(AppendVLQ(nil, value)); got != want {
			t.Errorf("%d: got %s, want %s", value, got, want)
		}
	}
	for value := -40000; value <= 40000; value++ {
		for _, after := range []string{"", ",", "A", "g"} {
			data := AppendVLQ([]byte(";"), value)
			if got, next := ReadVLQ(append(data, after...), 1); got != value || next != len(data) {
				t.Fatalf("%s%s: got %d up to %d, want %d", data, after, got, next, value)
			}
		}
	}
}

func TestSegmentIsFourNumbers(t *testing.T) {
	// Around where a number takes a second digit, leaves the table, and takes a third.
	values := []int{0, 1, 15, -15, 16, -16, 255, -255, 256, -256, 257, 512, -1 << 20}
	for i := range len(values) * len(values) * len(values) * len(values) {
		var fields [4]int
		want := []byte(";")
		for at, rest := 0, i; at < len(fields); at, rest = at+1, rest/len(values) {
			fields[at] = values[rest%len(values)]
			want = appendLong(want, fields[at])
		}
		if got := AppendSegment([]byte(";"), fields[0], fields[1], fields[2], fields[3]); string(got) != string(want) {
			t.Fatalf("%v: got %s, want %s", fields, got, want)
		}
	}
}
