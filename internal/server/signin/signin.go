//go:build !js

// Package signin decides who may use the console and the MCP endpoint.
//
// A sign-in link carries a key, which a browser trades for a secret of its own.
// Keys live in memory. Of the secrets, only hashes are kept or stored.
package signin

import (
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
)

// Hash stands for a secret. Comparing hashes leaks nothing of the secrets, and
// those made here are too random to need a slow hash.
type Hash string

// HashOf returns a secret's hash.
func HashOf(secret string) Hash { return Hash(wire.HashOf(secret)) }

// onceLifetime is how long the browser that the host opens has to use its key.
const onceLifetime = 5 * time.Minute

// ErrSignedOut refuses a secret and a key that are both wrong.
var ErrSignedOut = errors.New("not signed in")

// Keys is safe for concurrent use.
type Keys struct {
	commit func(store.Change) error

	mu         sync.Mutex
	secrets    store.Secrets
	run, once  Hash
	onceExpiry time.Time
}

// New returns the keys of a host whose store holds secrets.
func New(secrets store.Secrets, commit func(store.Change) error) *Keys {
	return &Keys{secrets: secrets, commit: commit}
}

// NewRunKey returns a key that lasts for the run, and ends the previous one.
func (k *Keys) NewRunKey() string {
	key := rand.Text()
	k.mu.Lock()
	defer k.mu.Unlock()
	k.run = HashOf(key)
	return key
}

// NewOnceKey returns a key that works once, and soon. It is for a command line,
// which other users of the computer can read.
func (k *Keys) NewOnceKey() string {
	key := rand.Text()
	k.mu.Lock()
	defer k.mu.Unlock()
	k.once, k.onceExpiry = HashOf(key), time.Now().Add(onceLifetime)
	return key
}

// Hashes returns those of the keys and secrets that SignIn may take.
func (k *Keys) Hashes() []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.DeleteFunc(append([]string{string(k.run), string(k.once)}, k.secrets.Browsers...), func(hash string) bool { return hash == "" })
}

// SignIn returns the browser that a secret names, or else trades a key for a new
// secret. An error other than ErrSignedOut means that the browser is signed in
// for this run only: a full disk must not lock the user out of lowering a preset.
func (k *Keys) SignIn(secret, key string) (browser Hash, newSecret string, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	offered := HashOf(key)
	valid := offered == k.run
	if offered == k.once {
		valid, k.once = time.Now().Before(k.onceExpiry), ""
	}
	if browser = HashOf(secret); slices.Contains(k.secrets.Browsers, string(browser)) {
		return browser, "", nil
	}
	if !valid {
		return "", "", ErrSignedOut
	}
	newSecret = rand.Text()
	browser = HashOf(newSecret)
	if len(k.secrets.Browsers) >= limits.Browsers {
		k.secrets.Browsers = k.secrets.Browsers[1:]
	}
	k.secrets.Browsers = append(k.secrets.Browsers, string(browser))
	return browser, newSecret, k.commit(store.Change{Secrets: &k.secrets})
}

// SignedIn reports whether a browser still is.
func (k *Keys) SignedIn(browser Hash) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Contains(k.secrets.Browsers, string(browser))
}

// SignOutOthers ends every key, and every browser's sign-in but one. It takes
// effect even if it cannot be stored.
func (k *Keys) SignOutOthers(keep Hash) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.run, k.once = "", ""
	k.secrets.Browsers = slices.DeleteFunc(k.secrets.Browsers, func(browser string) bool { return browser != string(keep) })
	// The store may keep the change, to try it again.
	kept := store.Secrets{Browsers: slices.Clone(k.secrets.Browsers), MCP: k.secrets.MCP}
	return k.commit(store.Change{Secrets: &kept, Protective: true})
}

// MCP returns the hash of the stored bearer secret, which is empty until there is one.
func (k *Keys) MCP() Hash {
	k.mu.Lock()
	defer k.mu.Unlock()
	return Hash(k.secrets.MCP)
}

// NewMCP makes a bearer secret, which ends the last one once it is stored.
func (k *Keys) NewMCP() (secret string, err error) {
	secret = rand.Text()
	k.mu.Lock()
	defer k.mu.Unlock()
	next := store.Secrets{Browsers: slices.Clone(k.secrets.Browsers), MCP: string(HashOf(secret))}
	if err := k.commit(store.Change{Secrets: &next}); err != nil {
		return "", err
	}
	k.secrets.MCP = next.MCP
	return secret, nil
}
