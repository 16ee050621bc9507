package diag

import "strings"

// Nearest returns the candidate that a misspelt word most likely means, or nothing.
func Nearest(word string, candidates []string) (nearest string) {
	best := min(len(word)/3, 3) + 1
	for _, candidate := range candidates {
		if max(len(candidate)-len(word), len(word)-len(candidate)) >= best {
			continue
		}
		if d := distance(strings.ToLower(word), strings.ToLower(candidate)); d < best {
			best, nearest = d, candidate
		}
	}
	return nearest
}

// distance counts the bytes to insert, delete or replace to turn one word into another.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
