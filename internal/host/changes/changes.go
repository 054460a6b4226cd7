// Package changes tells the open tabs that there is something new to fetch.
//
// It carries no data. A tab that is slow to look misses nothing and holds up
// nobody: it reads the latest state when it is ready.
package changes

import "sync"

// Hub fans signals out to watchers. The zero value is ready to use.
type Hub struct {
	mu       sync.Mutex
	watchers map[*Watcher]struct{}
}

// Watcher receives a hub's signals. Those that it has not yet taken merge.
type Watcher struct {
	// Urgent changes are pushed at once. Streamed ones may wait for a frame.
	Urgent, Streamed chan struct{}
}

// Watch adds a watcher, and returns it with the function that removes it.
func (h *Hub) Watch() (w *Watcher, stop func()) {
	w = &Watcher{Urgent: make(chan struct{}, 1), Streamed: make(chan struct{}, 1)}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.watchers == nil {
		h.watchers = map[*Watcher]struct{}{}
	}
	h.watchers[w] = struct{}{}
	return w, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.watchers, w)
	}
}

// Watched reports whether any tab is open.
func (h *Hub) Watched() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.watchers) > 0
}

// Notify signals an urgent change.
func (h *Hub) Notify() { h.signal(func(w *Watcher) chan struct{} { return w.Urgent }) }

// Stream signals a change that is likely to be one of many.
func (h *Hub) Stream() { h.signal(func(w *Watcher) chan struct{} { return w.Streamed }) }

func (h *Hub) signal(channel func(*Watcher) chan struct{}) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for w := range h.watchers {
		select {
		case channel(w) <- struct{}{}:
		default:
		}
	}
}
