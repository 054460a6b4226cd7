//go:build !js

package signin_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/server/signin"
)

func newKeys(stored *store.Secrets) *signin.Keys {
	return signin.New(*stored, func(change store.Change) error {
		*stored = *change.Secrets
		return nil
	})
}

func expect(t *testing.T, keys *signin.Keys, secret, key string, admitted bool) (newSecret string) {
	t.Helper()
	browser, newSecret, err := keys.SignIn(secret, key)
	if keys.SignedIn(browser) != admitted || errors.Is(err, signin.ErrSignedOut) == admitted {
		t.Errorf("secret %q, key %q: %v, want admitted %v", secret, key, err, admitted)
	}
	return newSecret
}

func TestAKeyLastsARunAndASecretLonger(t *testing.T) {
	var stored store.Secrets
	keys := newKeys(&stored)
	expect(t, keys, "", "", false)
	key := keys.NewRunKey()
	first, second := expect(t, keys, "", key, true), expect(t, keys, "stale", key, true)
	if first == second || expect(t, keys, first, key, true) != "" || strings.Contains(fmt.Sprint(stored), first) {
		t.Errorf("secrets %q and %q, stored as %v", first, second, stored)
	}
	expect(t, keys, key, first, false)

	keys = newKeys(&stored)
	expect(t, keys, first, "", true)
	expect(t, keys, "", key, false)
	expect(t, keys, stored.Browsers[0], stored.Browsers[0], false)
}

func TestTheKeyOnACommandLineWorksOnceAndSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys := newKeys(&store.Secrets{})
		once := keys.NewOnceKey()
		secret := expect(t, keys, "", once, true)
		expect(t, keys, "", once, false)

		// A browser that is signed in already uses the key up too.
		once = keys.NewOnceKey()
		expect(t, keys, secret, once, true)
		expect(t, keys, "", once, false)

		once = keys.NewOnceKey()
		time.Sleep(time.Hour)
		expect(t, keys, "", once, false)
	})
}

func TestTheOldestBrowserMakesRoom(t *testing.T) {
	keys := newKeys(&store.Secrets{})
	key := keys.NewRunKey()
	var secrets []string
	for range limits.Browsers + 1 {
		secrets = append(secrets, expect(t, keys, "", key, true))
	}
	expect(t, keys, secrets[0], "", false)
	expect(t, keys, secrets[1], "", true)
}
