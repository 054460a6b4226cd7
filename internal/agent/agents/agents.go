//go:build !js

// Package agents picks the agent that the --agent flag names.
package agents

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/acpclient"
	"github.com/interlock/interlock/internal/agent/shell"
	"github.com/interlock/interlock/internal/sandbox"
)

// Config says which agent to run, and where.
type Config struct {
	// Spec is "" for the built-in shell; claude, codex, gemini or qwen, in any
	// letter case; or the command line of any agent that speaks ACP.
	Spec      string
	Workspace string
	// Data is the host's data folder, which a confined command cannot see. The
	// workspace may lie inside it.
	Data string
	// Protected lists the folders that a confined command must never write, even
	// where they overlap the workspace.
	Protected []string
	// Log may be nil.
	Log *slog.Logger
}

// New returns the provider that config names. It starts no agent, and the
// workspace need not exist yet.
func New(config Config) (agent.Provider, error) {
	workspace, err := filepath.Abs(config.Workspace)
	if err != nil {
		return nil, fmt.Errorf("workspace: %w", err)
	}
	protected, err := absolute(config.Protected...)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(config.Spec) != "" {
		return acpclient.New(config.Spec, workspace, protected, cmp.Or(config.Log, slog.New(slog.DiscardHandler)))
	}
	home, _ := os.UserHomeDir() // with none, there is none to hide
	hidden, err := absolute(home, config.Data)
	if err != nil {
		return nil, err
	}
	return shell.New(sandbox.Config{Workspace: workspace, Hidden: hidden, Protected: protected}), nil
}

// absolute leaves out the paths that are empty.
func absolute(paths ...string) (all []string, err error) {
	for _, path := range paths {
		if path == "" {
			continue
		}
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		all = append(all, path)
	}
	return all, nil
}
