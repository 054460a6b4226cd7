package uitest

import "fmt"

// Usage counts what a page keeps alive.
type Usage struct {
	// Nodes counts DOM nodes, attached or not.
	Nodes, Listeners int
	// Funcs counts unreleased js.Func values. It and Goroutines are known only to a spec.
	Funcs, Goroutines int
}

// Usage collects Go's garbage and the browser's, then counts what is left.
func (p *Page) Usage() Usage {
	p.t.Helper()
	p.Settle()
	usage := goUsage()
	counted, err := p.tab.Usage()
	p.must("count nodes", err)
	usage.Nodes, usage.Listeners = counted.Nodes, counted.Listeners
	return usage
}

// ExpectNoGrowth waits until no count is above what it was. Take before after one
// round of the work, since a first use may set things up for good.
func (p *Page) ExpectNoGrowth(before Usage) {
	p.t.Helper()
	p.usageWithin(before)
}

// ExpectNoLeak warms up, then fails unless a batch of that many rounds ends with
// the very counts that it began with. A round must leave the page as it found it.
func (p *Page) ExpectNoLeak(rounds int, round func()) {
	p.t.Helper()
	round()
	round()
	for before := p.Usage(); ; {
		for range rounds {
			round()
		}
		after := p.usageWithin(before)
		if after == before {
			return
		}
		// Chromium can hold a removed subtree for a moment. One was counted in
		// before, where it could hide a leak, so measure from the lower count.
		before = after
	}
}

func (p *Page) usageWithin(limit Usage) (now Usage) {
	p.t.Helper()
	p.poll(fmt.Sprintf("usage to return to %+v", limit), func() error {
		now = p.Usage()
		if now.Nodes > limit.Nodes || now.Listeners > limit.Listeners || now.Funcs > limit.Funcs || now.Goroutines > limit.Goroutines {
			return fmt.Errorf("it is %+v", now)
		}
		return nil
	})
	return now
}
