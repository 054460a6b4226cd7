//go:build !js

package acpclient

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/locales"
)

// Why the host ends a process.
var (
	errRetired  = errors.New("no longer needed")
	errHung     = errors.New("no answer")
	errDeaf     = errors.New("session/cancel ignored")
	errRose     = errors.New("the mode rose unasked")
	errFlood    = errors.New("too many open requests")
	errVersion  = errors.New("another protocol version")
	errOutdated = errors.New("older than its profile")
)

// exited is the status of a process that ended by itself.
type exited int

func (e exited) Error() string { return fmt.Sprint("exit status ", int(e)) }

// garbage is the start of a line that is not ACP.
type garbage string

func (g garbage) Error() string { return string(g) }

// modeError is why a prompt was held back.
type modeError struct{ error }

func (e modeError) Unwrap() error { return e.error }

// sandboxError is why the sandbox ended a process.
type sandboxError struct{ error }

func needsLogin(err *acp.RequestError) bool { return err.Code == acp.NewAuthRequired(nil).Code }

// locate returns the path of the agent's program.
func (p *provider) locate() (string, error) {
	switch path, err := exec.LookPath(p.argv[0]); {
	case err == nil:
		return filepath.Abs(path)
	case p.known():
		return "", p.text("error.notInstalled", "Program", p.argv[0], "Package", p.pkg, "Node", p.node).Err()
	default:
		return "", p.text("error.noProgram", "Cause", err.Error()).Err()
	}
}

func (p *provider) cannotStart(err error) error {
	return p.text("error.start", "Cause", err.Error()).Err()
}

// explain turns the way a turn ended into the cause and the next step. It ends
// a process that failed, so that the next prompt starts afresh.
func (l *link) explain(ctx context.Context, err error) error {
	if err != nil {
		err = l.end(err)
	}
	if errors.Is(err, agent.ErrLowered) || errors.Is(context.Cause(ctx), agent.ErrLowered) {
		l.feed.notice("", l.agent.text("notice.lowered"), "")
		return nil
	}
	if err == nil || ctx.Err() != nil && !errors.Is(err, errDeaf) {
		return nil
	}
	if stderr := strings.TrimSpace(l.stderr.String()); stderr != "" {
		l.feed.notice("", l.agent.text("notice.stderr"), stderr)
	}
	return l.agent.describe(err, l.access().Label()).Err()
}

// end closes a process that failed. The agent's own answer stands as the reason, unless
// the call failed for want of one.
func (l *link) end(err error) error {
	if l.rpc.broken() {
		<-l.done
		err = context.Cause(l.life)
	}
	l.close()
	return err
}

// causeOf returns an error's words, and only a line of an agent's.
func causeOf(err error) string {
	if refusal, ok := errors.AsType[*acp.RequestError](err); ok {
		return clip.Line(refusal.Message+" "+string(refusal.Data), 600)
	}
	return err.Error()
}

func (p *provider) describe(err error, preset string) locales.Text {
	cause := causeOf(err)
	if refusal, ok := errors.AsType[*acp.RequestError](err); ok && needsLogin(refusal) {
		return p.text("error.login", "Login", p.login, "Cause", cause)
	}
	if status, ok := errors.AsType[exited](err); ok {
		return p.text("error.exited", "Status", strconv.Itoa(int(status)))
	}
	if _, ok := errors.AsType[garbage](err); ok {
		return p.text("error.garbage", "Line", cause)
	}
	if _, ok := errors.AsType[modeError](err); ok {
		return p.text("error.mode", "Preset", preset, "Cause", cause)
	}
	if stopped, ok := errors.AsType[sandboxError](err); ok {
		return p.text("error.sandbox", "Cause", stopped.Error())
	}
	switch {
	case errors.Is(err, errHung):
		return p.text("error.hung", "Seconds", fmt.Sprint(p.timeouts.answer.Seconds()))
	case errors.Is(err, errDeaf):
		return p.text("error.deaf")
	case errors.Is(err, errRose):
		return p.text("error.rose", "Preset", preset)
	case errors.Is(err, errVersion):
		return p.text("error.version")
	case errors.Is(err, errOutdated):
		return p.text("error.outdated", "Version", p.oldest, "Package", p.pkg, "Node", p.node)
	case errors.Is(err, sandbox.ErrStale):
		return p.text("error.stale")
	case errors.Is(err, errFlood):
		return p.text("error.flood", "Limit", strconv.Itoa(maxRequests))
	case errors.Is(err, bufio.ErrTooLong):
		return p.text("error.long", "Limit", clip.Size(maxMessage))
	}
	return p.text("error.agent", "Cause", cause)
}
