package browser

import (
	"context"
	"time"

	"github.com/chromedp/chromedp"
)

// Eventually waits until a JavaScript expression is truthy, while the page may reload.
func (p *Page) Eventually(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		if holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("!!("+expression+")")); err == nil && holds {
			return
		}
	}
	p.t.Fatalf("%s never came true\nconsole: %q", expression, p.log())
}
