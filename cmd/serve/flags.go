//go:build !js

package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/interlock/interlock/internal/launch"
)

const defaultAddr = "127.0.0.1:7420"

const usage = `Interlock runs an agent behind three presets: Read Only, Workspace Write and
Full access. It serves its console on this computer, and prints a sign-in link.

Usage: interlock [options]

  --workspace DIR    the folder that new sessions work in (default: a sample)
  --agent NAME       the agent of new sessions: claude, codex, gemini, opencode,
                     qwen, or an ACP command line (default: a sandboxed shell)
  --plugins DIR      a folder of plugins, one in each subfolder
  --consent WHO      who asks before a plugin's dangerous call: page (default),
                     native for the system's dialog, or none to refuse them all
  --mcp              serve MCP at /mcp; its dangerous calls run with no prompt
  --addr HOST:PORT   a loopback address; port 0 picks a free one
                     (default: ` + defaultAddr + `)
  --data DIR         where sessions and the audit log are kept
                     (default: interlock, in your configuration folder)
  --no-open          do not open a browser
  --salvage          save what is readable in a damaged data folder, keep the
                     damaged files beside it, and exit
  --version          print the version
  --help             print this help

Environment:
  ` + mcpSecretVariable + `   the bearer secret for --mcp
                        (default: one is made on first use, and shown once)
`

type command struct {
	options                  launch.Options
	noOpen, salvage, version bool
}

func parseFlags(args []string) (c command, err error) {
	flags := flag.NewFlagSet("interlock", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.options.Addr, "addr", defaultAddr, "")
	flags.StringVar(&c.options.Data, "data", "", "")
	flags.StringVar(&c.options.Workspace, "workspace", "", "")
	flags.StringVar(&c.options.Agent, "agent", "", "")
	flags.StringVar(&c.options.Plugins, "plugins", "", "")
	flags.StringVar(&c.options.Consent, "consent", "", "")
	flags.BoolVar(&c.options.MCP, "mcp", false, "")
	flags.BoolVar(&c.noOpen, "no-open", false, "")
	flags.BoolVar(&c.salvage, "salvage", false, "")
	flags.BoolVar(&c.version, "version", false, "")

	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return c, err
	} else if err != nil {
		return c, errors.New(strings.NewReplacer("flag provided but not defined: -", "there is no flag --", " -", " --", "\n", `\n`).Replace(err.Error()))
	}
	// An unset shell variable, or a forgotten value, must not pick the default.
	flags.Visit(func(f *flag.Flag) {
		if value := strings.TrimSpace(f.Value.String()); value == "" || strings.HasPrefix(value, "--") {
			err = fmt.Errorf("--%s needs a value", f.Name)
		}
	})
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	return c, err
}
