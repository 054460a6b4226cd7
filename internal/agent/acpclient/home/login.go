//go:build !js

package home

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/disk"
)

const maxLogin = 1 << 20

// A login is an object that has one of the stamps, which grows with each refresh.
// Only stamps and tokens come out: other members may be addresses or commands.
var (
	stamps = []string{"expiresAt", "expires_at", "expiry_date", "expires", "last_refresh"}
	tokens = []string{"accessToken", "refreshToken", "refreshTokenExpiresAt", "access_token", "refresh_token", "id_token", "access", "refresh"}

	tokenText = regexp.MustCompile(`^[\w.~+/=|:#-]+$`)
)

// SyncLogins gives the user's files the tokens that were refreshed inside, and then
// makes the private ones the same as the user's.
func (h *Home) SyncLogins(names ...string) (err error) {
	for _, name := range names {
		err = errors.Join(err, h.syncLogin(name))
	}
	return err
}

func (h *Home) syncLogin(name string) error {
	text, err := h.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return h.private.remove(name)
	} else if err != nil {
		return err
	}
	users, err := Parse(name, text)
	if err != nil || len(text) == 0 {
		return nil // the agent outside is writing it, or will say what is wrong with it
	}
	// The record has a digest of each login that went in. Confined code can change
	// it, but cannot know the digest of a login that the user has made since.
	record := path.Join(Own, "logins", name)
	given, _ := h.private.read(record, maxLogin)
	private, _ := h.private.read(name, maxLogin)
	if inside, err := Parse(name, private); err == nil && adopt(users, inside, string(given)) {
		formatted, err := users.Format(name)
		if err != nil {
			return err
		}
		if err := h.publish(name, formatted); err != nil {
			return err
		}
		text = []byte(formatted)
	}
	if string(private) != string(text) {
		if err := h.Write(name, string(text)); err != nil {
			return err
		}
	}
	if now := digests(users); now != string(given) {
		return h.Write(record, now)
	}
	return nil
}

// adopt updates each of the user's logins that is as it was given, and has been
// refreshed inside. It reports whether there was one.
func adopt(users, inside map[string]any, given string) (changed bool) {
	if stamp := stampOf(users); stamp != "" {
		if !strings.Contains(given, digests(users)) || !later(inside[stamp], users[stamp]) {
			return false
		}
		users[stamp] = inside[stamp]
		takeTokens(users, inside)
		return true
	}
	for name, member := range users {
		if object, ok := member.(map[string]any); ok {
			other, _ := inside[name].(map[string]any)
			changed = adopt(object, other, given) || changed
		}
	}
	return changed
}

func takeTokens(users, inside map[string]any) {
	for name, member := range users {
		var valid bool
		switch member := member.(type) {
		case map[string]any:
			other, _ := inside[name].(map[string]any)
			takeTokens(member, other)
		case string:
			text, _ := inside[name].(string)
			valid = tokenText.MatchString(text)
		case json.Number:
			_, valid = inside[name].(json.Number)
		}
		if valid && slices.Contains(tokens, name) {
			users[name] = inside[name]
		}
	}
}

func stampOf(object map[string]any) string {
	for _, stamp := range stamps {
		if object[stamp] != nil {
			return stamp
		}
	}
	return ""
}

// later compares two stamps: numbers, or times in RFC 3339.
func later(a, b any) bool {
	if b, ok := b.(json.Number); ok {
		a, _ := a.(json.Number)
		x, errA := a.Float64()
		y, errB := b.Float64()
		return errA == nil && errB == nil && x > y
	}
	x, errA := time.Parse(time.RFC3339, fmt.Sprint(a))
	y, errB := time.Parse(time.RFC3339, fmt.Sprint(b))
	return errA == nil && errB == nil && x.After(y)
}

// digests returns a line for each login in an object.
func digests(object map[string]any) (lines string) {
	if stampOf(object) != "" {
		return fmt.Sprintf("%x\n", sha256.Sum256(fmt.Appendf(nil, "%q", object)))
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if inner, ok := object[name].(map[string]any); ok {
			lines += digests(inner)
		}
	}
	return lines
}

// publish replaces one of the user's files, whole or not at all.
func (h *Home) publish(name, text string) error {
	target, err := h.resolve(h.user.Path(name))
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(target), ".login")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }() // it is gone, unless a step failed
	_, err = draft.WriteString(text)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return disk.Publish(draft.Name(), target)
}
