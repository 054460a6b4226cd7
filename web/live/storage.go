package live

import (
	"maps"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Storage is one of the browser's stores of text. What the browser will not keep,
// because its storage is blocked or full, is kept in memory until the page closes.
type Storage struct {
	name   string
	unkept map[string]string
}

// The browser's localStorage and sessionStorage.
var (
	LocalStorage   = &Storage{"localStorage", map[string]string{}}
	SessionStorage = &Storage{"sessionStorage", map[string]string{}}
)

// Get returns a key's value, or "".
func (s *Storage) Get(key string) string {
	if value, ok := s.call("getItem", key); ok && value.Truthy() {
		return value.String()
	}
	return s.unkept[key]
}

// Keys returns the rest of each key that starts with a prefix.
func (s *Storage) Keys(prefix string) (rests []string) {
	keys := slices.Collect(maps.Keys(s.unkept))
	for i := 0; ; i++ {
		key, ok := s.call("key", i)
		if !ok || key.IsNull() {
			break
		}
		keys = append(keys, key.String())
	}
	for _, key := range keys {
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			rests = append(rests, rest)
		}
	}
	return rests
}

// Set reports whether the browser kept the value, so that it outlasts a reload. An
// empty value removes the key.
func (s *Storage) Set(key, value string) (kept bool) {
	if delete(s.unkept, key); value == "" {
		_, kept = s.call("removeItem", key)
		return kept
	}
	if _, kept = s.call("setItem", key, value); !kept {
		s.call("removeItem", key) // or the value before this one would come back
		s.unkept[key] = value
	}
	return kept
}

// InMemory reports whether a key's value will be lost with the page.
func (s *Storage) InMemory(key string) bool {
	value, ok := s.unkept[key]
	return ok && value == s.Get(key)
}

func (s *Storage) call(method string, args ...any) (result app.Value, ok bool) {
	defer func() { ok = recover() == nil }()
	// Go can recover from a call that throws, but not from a getter that does.
	return app.Window().Get("Reflect").Call("get", app.Window(), s.name).Call(method, args...), true
}
