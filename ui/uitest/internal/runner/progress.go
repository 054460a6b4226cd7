//go:build !js

package runner

import (
	"slices"
	"sync"
)

// progress follows the top-level specs, across the pages that run them.
type progress struct {
	mu             sync.Mutex
	begun, running []string
}

func (p *progress) begin(spec string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.begun, p.running = append(p.begun, spec), append(p.running, spec)
}

func (p *progress) end(spec string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = slices.DeleteFunc(p.running, func(name string) bool { return name == spec })
}

func (p *progress) started() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.begun)
}

// abandon returns the specs that began and never ended, and forgets them.
func (p *progress) abandon() (specs []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	specs, p.running = p.running, nil
	return specs
}
