package main

import (
	"fmt"
	"regexp"
	"strconv"
	"time"

	"rules_jsld/tools/workspace"
)

// An app of growthFactor times the modules may cost at most growthLimit times as much to load and analyse.
const (
	growthFactor = 10
	growthLimit  = 12
)

// analysis is the cost of loading and analysing an app.
type analysis struct {
	time      time.Duration
	megabytes int // of Bazel's heap, above what an idle server holds
}

// compareGrowth fails if loading and analysis grow much faster than the app.
func compareGrowth() error {
	var costs [2]analysis
	fmt.Printf("%-10s %9s %9s\n", "modules", "time", "heap")
	larger := *modules * growthFactor
	for i, size := range []int{*modules, larger} {
		a, err := loadApp(size)
		if err != nil {
			return err
		}
		err = inWorkspace(a, func(w workspace.Workspace, _ string) (err error) {
			// Each server's JIT sees as many modules first, or the smaller app would seem slow.
			costs[i], err = (&benchmark{Workspace: w}).measureAnalysis(larger / size)
			return err
		})
		if err != nil {
			return err
		}
		fmt.Printf("%-10d %7.2f s %6d MB\n", size, costs[i].time.Seconds(), costs[i].megabytes)
	}
	timeRatio, heapRatio := float64(costs[1].time)/float64(costs[0].time), float64(costs[1].megabytes)/float64(costs[0].megabytes)
	fmt.Printf("%-10s %8.1fx %8.1fx\n", "growth", timeRatio, heapRatio)
	if timeRatio > growthLimit || heapRatio > growthLimit {
		return fmt.Errorf("%d times the modules should cost at most %d times as much", growthFactor, growthLimit)
	}
	return nil
}

func (b *benchmark) measureAnalysis(warmUps int) (cost analysis, err error) {
	args := []string{"--nobuild", "//:app"}
	for _, count := range []int{warmUps, *cleans} {
		if cost.time, err = b.median(count, b.clean, args); err != nil {
			return cost, err
		}
	}
	used, err := b.heapMegabytes()
	if err != nil {
		return cost, err
	}
	if err := b.clean(); err != nil {
		return cost, err
	}
	idle, err := b.heapMegabytes()
	cost.megabytes = used - idle
	return cost, err
}

var heapSize = regexp.MustCompile(`(?m)^(\d+)MB$`)

func (b *benchmark) heapMegabytes() (int, error) {
	output, err := b.Run("info", "used-heap-size-after-gc")
	if err != nil {
		return 0, err
	}
	match := heapSize.FindStringSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("bazel info gave no heap size:\n%s", output)
	}
	return strconv.Atoi(match[1])
}
