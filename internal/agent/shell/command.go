//go:build !js

package shell

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/process"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// maxLine keeps a command line well inside what one argument of exec may hold.
const maxLine = 64_000

// shell runs one session's commands.
type shell struct {
	*provider
	workspace *workspace.Workspace
	session   agent.Session
	turns     *agent.Turns
}

func (s *shell) PresetChanged() { s.turns.PresetChanged() }
func (s *shell) Close()         { s.turns.Close() }

func (s *shell) Prompt(ctx context.Context, text string) error {
	line, asks := strings.CutPrefix(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), "!")
	switch line = strings.TrimSpace(line); {
	case line == "":
		return messages.Text("error.empty").Err()
	case len(line) > maxLine:
		return messages.Text("error.long", "Limit", clip.Size(maxLine)).Err()
	case strings.ContainsRune(line, 0):
		return messages.Text("error.nul").Err()
	}
	return s.turns.Run(ctx, func(ctx context.Context, under preset.Name) error {
		box, unavailable := s.sandbox()
		switch {
		case under == preset.FullAccess:
		case asks || unavailable != nil:
			why := "request.once"
			if unavailable != nil {
				why = "request.noSandbox"
			}
			if !s.session.Ask(ctx, transcript.Entry{Kind: transcript.Request, Text: line, Note: messages.Text(why)}) {
				return nil
			}
		default:
			return s.confined(ctx, box, line, under)
		}
		out := newOutput(s.session)
		status, err := s.unconfined(ctx, line, out)
		return finish(ctx, out, status, err, nil)
	})
}

func (s *shell) confined(ctx context.Context, box *sandbox.Sandbox, line string, under preset.Name) error {
	out := newOutput(s.session)
	writable := under == preset.WorkspaceWrite
	result, err := box.Run(ctx, sandbox.Command{Workspace: s.workspace, Line: line, Writable: writable, Output: out})
	hint := "hint.readOnly"
	if writable {
		hint = "hint.workspaceWrite"
	}
	err = finish(ctx, out, result.Status, err, messages.Text(hint, "Preset", under.Label()))
	if len(result.Disabled) > 0 {
		s.session.Append(transcript.Entry{
			Kind: transcript.Notice, Note: messages.Text("notice.disabled"),
			Text: clip.String(strings.Join(result.Disabled, "\n")),
		})
	}
	return err
}

func (s *shell) unconfined(ctx context.Context, line string, out io.Writer) (status int, err error) {
	// The answer to a request may have been long in coming.
	if err := s.workspace.Check(); err != nil {
		return 0, err
	}
	sh := "/bin/sh"
	if runtime.GOOS == "windows" {
		if sh, err = exec.LookPath("sh"); err != nil {
			return 0, messages.Text("error.noShell").Err()
		}
	}
	return process.Run(ctx, process.Spec{
		Args: []string{sh, "-c", "--", line}, Dir: s.workspace.Dir(), Env: process.Environ(), Stdout: out, Stderr: out,
	})
}

// finish says how a command ended. The hint is for one that failed and said
// something: whether the sandbox was the cause cannot be told from outside.
func finish(ctx context.Context, out *output, status int, err error, hint locales.Text) error {
	cause := context.Cause(ctx)
	if errors.Is(err, context.Canceled) || errors.Is(err, agent.ErrLowered) {
		err = nil
	}
	switch {
	case err != nil:
		out.end(transcript.Failed)
		if _, translated := err.(interface{ Text() locales.Text }); translated {
			return err
		}
		return messages.Text("error.run", "Cause", err.Error()).Err()
	case errors.Is(cause, agent.ErrLowered):
		out.end(transcript.Stopped, messages.Text("end.lowered"))
	case cause != nil:
		out.end(transcript.Stopped)
	case status == 0:
		out.end(transcript.Done)
	default:
		if out.text.String() == "" {
			hint = nil
		}
		out.end(transcript.Failed, messages.Text("end.status", "Status", strconv.Itoa(status)), hint)
	}
	return nil
}
