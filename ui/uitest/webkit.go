//go:build !js

package uitest

import "github.com/interlock/interlock/ui/uitest/internal/webkit"

// WebKit starts WebKitGTK in place of Chromium, on an X display of its own. It lacks
// what [Firefox] does, and a test that asks for that is skipped. It takes only the
// first of [Languages], its open tabs share one record of requests and messages, and
// it misses the problems that a page logs before the test first looks at it.
func WebKit() Option { return func(s *settings) { s.launch = webkit.Launch } }
