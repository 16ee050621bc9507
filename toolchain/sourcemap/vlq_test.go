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
