package action

import (
	"cmp"
	"context"

	"rules_jsld/toolchain/parallel"
)

// mapParallel applies f to the items on every core. Its error is that of the first item to have one.
func mapParallel[In, Out any](ctx context.Context, items []In, f func(In) (Out, error)) ([]Out, error) {
	results, errs, indexes := make([]Out, len(items)), make([]error, len(items)), make([]int, len(items))
	for i := range indexes {
		indexes[i] = i
	}
	parallel.Each(indexes, func(i int) {
		if ctx.Err() == nil {
			results[i], errs[i] = f(items[i])
		}
	})
	return results, cmp.Or(ctx.Err(), cmp.Or(errs...))
}
