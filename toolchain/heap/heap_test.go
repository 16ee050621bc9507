package heap

import (
	"runtime/debug"
	"testing"
)

var garbage []byte

func TestCollectsBetweenFilesOnceThereIsEnoughGarbage(t *testing.T) {
	t.Setenv("GOGC", "")
	Tune()
	if percent := debug.SetGCPercent(-1); percent < 0 {
		t.Error("the collector was left off")
	}
	const cycles = "/gc/cycles/total:gc-cycles"
	before := measure(cycles)
	if Compiling(1 << 20); measure(cycles) != before {
		t.Error("collected with no garbage")
	}
	for range collector.allowance()>>20 + 1 {
		garbage = make([]byte, 1<<20)
	}
	if Compiling(1 << 20); measure(cycles) != before+1 {
		t.Errorf("collected %d times, want once", measure(cycles)-before)
	}
}
