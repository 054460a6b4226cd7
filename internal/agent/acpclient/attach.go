//go:build !js

package acpclient

import (
	"encoding/base64"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
)

// blocksOf returns a prompt as ACP has it.
func (l *link) blocksOf(text string, attached []agent.Attachment) ([]acp.ContentBlock, error) {
	var blocks []acp.ContentBlock
	if text != "" || len(attached) == 0 {
		blocks = append(blocks, acp.TextBlock(text))
	}
	for _, a := range attached {
		switch {
		case a.Type == "":
			blocks = append(blocks, acp.ResourceLinkBlock(filepath.Base(a.Path), l.agent.uriOf(a.Path)))
		case l.can.PromptCapabilities.Image:
			blocks = append(blocks, acp.ImageBlock(base64.StdEncoding.EncodeToString(a.Data), a.Type))
		default:
			return nil, l.agent.text("error.images").Err()
		}
	}
	return blocks, nil
}

func (p profile) uriOf(path string) string {
	if p.rawLinks {
		return "file://" + path
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
