package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"rules_jsld/toolchain/diag"
)

// Size spells a number of bytes for people.
func Size(bytes int) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 999_950:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.2f MB", float64(bytes)/1e6)
}

// ParseSize reads a size such as "80 kB" or "1.5MiB". A bare number is bytes.
func ParseSize(text string) (int, error) {
	digits := strings.TrimRight(text, "BKMik ")
	unit := map[string]float64{"": 1, "B": 1, "kB": 1e3, "KB": 1e3, "MB": 1e6, "KiB": 1 << 10, "MiB": 1 << 20}[strings.TrimSpace(text[len(digits):])]
	number, err := strconv.ParseFloat(digits, 64)
	if bytes := number * unit; err == nil && unit != 0 && bytes >= 0 && bytes < 1e15 {
		return int(math.Round(bytes)), nil
	}
	return 0, diag.Errorf(diag.Location{}, "%q is not a size", text).WithHint("Write a number with B, kB, MB, KiB or MiB, as in 80 kB.")
}
