// Package browser drives headless Chromium from Go tests, on pages that the test itself serves.
//
// Every method fails the test if the browser does not do as asked.
package browser

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long any step may take. It only has to end a test that would hang.
const patience = time.Minute

// endOfLog is written to the console to learn that everything before it has arrived.
const endOfLog = "end of log"

// Browser is a Chromium process. Starting one takes a second, and opening a page in it much less.
type Browser struct{ ctx context.Context }

// Start runs $CHROMIUM, or the Chromium on the path, until the test ends.
func Start(t testing.TB) *Browser {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatalf("%v\nInstall Chromium (on Debian: apt-get install chromium), or set CHROMIUM to the path of it or of Chrome.", err)
	}
	flags := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"),
		chromedp.WindowSize(1280, 800))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), flags...)
	t.Cleanup(stop)
	ctx, _ = chromedp.NewContext(ctx)
	t.Cleanup(func() { _ = chromedp.Cancel(ctx) }) // It closes the browser and waits for it.
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting %s: %v", program, err)
	}
	return &Browser{ctx}
}

// Page is a tab.
type Page struct {
	t       testing.TB
	ctx     context.Context
	flushed chan struct{}

	mutex    sync.Mutex
	messages []chromedp.ConsoleMessage
}

// Open loads a URL in a new tab, which stays until the test ends.
func (b *Browser) Open(t testing.TB, url string) *Page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx)
	t.Cleanup(closeTab)
	p := &Page{t: t, ctx: ctx, flushed: make(chan struct{}, 1)}
	console := chromedp.Console(ctx)
	go func() {
		for message, err := range console {
			if err != nil {
				return
			}
			p.record(message)
		}
	}()
	run(p, "opening "+url, chromedp.Navigate(url))
	return p
}

// Eval returns the value of a JavaScript expression, after awaiting it, by way of JSON.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, "evaluating "+expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// WaitFor waits until a JavaScript expression is truthy. The page must not navigate meanwhile.
func (p *Page) WaitFor(expression string) {
	p.t.Helper()
	// A tab in the background draws no frames, so the default, a check on each frame, would never run.
	run(p, "waiting for "+expression, chromedp.Poll[chromedp.Void](expression, chromedp.WithPollingInterval(10*time.Millisecond)))
}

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

// Click waits for an element that matches a CSS selector, and clicks it.
func (p *Page) Click(selector string) {
	p.t.Helper()
	run(p, "clicking "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Text waits for an element that matches a CSS selector, and returns its text.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return run(p, "reading "+selector, chromedp.TextContent(chromedp.CSS(selector)))
}

// Errors returns the uncaught exceptions and unhandled rejections so far.
func (p *Page) Errors() []string {
	p.t.Helper()
	Eval[chromedp.Void](p, "console.debug('"+endOfLog+"')")
	select {
	case <-p.flushed:
	case <-time.After(patience):
		p.t.Fatal("the page's console does not answer")
	}
	var lines []string
	for _, message := range p.log() {
		if message.IsException() {
			lines = append(lines, message.Text)
		}
	}
	return lines
}

func (p *Page) record(message chromedp.ConsoleMessage) {
	if message.Type == chromedp.ConsoleDebug && message.Text == endOfLog {
		p.flushed <- struct{}{}
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.messages = append(p.messages, message)
}

func (p *Page) log() []chromedp.ConsoleMessage {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.messages)
}

func run[T any](p *Page, doing string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%s: %v\nconsole: %q", doing, err, p.log())
	}
	return result
}
