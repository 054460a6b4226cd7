// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package agent

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"caveat.appArmor":    "There is no sandbox, because AppArmor keeps bubblewrap from making namespaces. Run this, and restart Interlock: echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap",
		"caveat.broken":      "There is no sandbox, because bubblewrap does not work here. It needs Linux 5.12, nsenter, and the right to make user namespaces. It said: {{.Cause}}",
		"caveat.missing":     "There is no sandbox, because bubblewrap is not installed. Install it (on Debian or Ubuntu, sudo apt install bubblewrap) and restart Interlock.",
		"caveat.unsupported": "This system has no sandbox, which needs 64-bit Linux with bubblewrap.",
		"error.noShell":      "There is no sh. Install Git for Windows, which has one, and restart Interlock.",
		"held.file":          "This file is new since the turn began, and would have run by itself outside the sandbox, so it was renamed. Approve puts it back as shown here. Reject leaves it renamed.",
		"held.link":          "This link is new since the turn began, and what it leads to would have run by itself outside the sandbox, so it was renamed. Approve puts it back, leading to the path shown here. Reject leaves it renamed.",
		"held.replaced":      "This file runs by itself, and was replaced during the turn. That looked like your own change, so it is in force. If you did not expect it, read the file.",
		"held.unshown":       "This file is new since the turn began, and would have run by itself outside the sandbox, so it was renamed. It cannot be shown here. If you want it, rename it back.",
	},
	"zh": {
		"caveat.appArmor":    "AppArmor 不允许 bubblewrap 创建命名空间，因此没有沙箱。请运行以下命令，然后重启 Interlock：echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap",
		"caveat.broken":      "bubblewrap 在这里无法工作，因此没有沙箱。它需要 Linux 5.12、nsenter，以及创建用户命名空间的权限。它的输出：{{.Cause}}",
		"caveat.missing":     "没有安装 bubblewrap，因此没有沙箱。请安装它（Debian 或 Ubuntu：sudo apt install bubblewrap），然后重启 Interlock。",
		"caveat.unsupported": "此系统没有沙箱。沙箱需要装有 bubblewrap 的 64 位 Linux。",
		"error.noShell":      "找不到 sh。请安装自带 sh 的 Git for Windows，然后重启 Interlock。",
		"held.file":          "此文件是这一轮开始之后出现的，本会在沙箱外自行运行，因此已被改名。批准会按这里显示的内容把它放回；拒绝则保持改名。",
		"held.link":          "此链接是这一轮开始之后出现的，它指向的内容本会在沙箱外自行运行，因此已被改名。批准会把它放回，并指向这里显示的路径；拒绝则保持改名。",
		"held.replaced":      "这个文件会自动运行，并且在本轮中被替换了。这看起来是你自己的改动，因此它仍然生效。如果你没有预料到，请查看该文件。",
		"held.unshown":       "此文件是这一轮开始之后出现的，本会在沙箱外自行运行，因此已被改名。它无法在这里显示。如果需要它，请把名字改回去。",
	},
}
