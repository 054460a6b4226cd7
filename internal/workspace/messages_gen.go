// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package workspace

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"folder.data":       "{{.Folder}} is, or holds, the data folder, where an agent could change its own preset. Choose another folder, or move --data.",
		"folder.file":       "{{.Folder}} is not a folder.",
		"folder.home":       "{{.Folder}} is, or holds, the home folder. Choose one project’s folder.",
		"folder.missing":    "There is no such folder as {{.Folder}}.",
		"folder.moved":      "{{.Folder}} now leads to another folder, {{.Target}}.",
		"folder.private":    "{{.Folder}} is one of Interlock’s own folders. Choose a project’s folder.",
		"folder.relative":   "Give the folder’s full path, such as ~/projects/shop.",
		"folder.root":       "The whole file system cannot be a project. Choose one project’s folder.",
		"folder.unreadable": "The folder {{.Folder}} cannot be opened: {{.Cause}}",
		"held.many":         "It was stopped, because it made {{.Max}} files that would run by themselves.",
		"held.taken":        "Nothing was put back, because something else is now at {{.Path}}.",
		"limit.file":        "The file is larger than {{.MiB}} MiB.",
		"path.missing":      "The workspace has no such file or folder.",
		"path.notFile":      "The path is not a regular file.",
		"path.notFolder":    "The path is not a folder.",
		"path.notText":      "The file is not UTF-8 text.",
		"path.refused":      "The path must be relative, and lead to something readable inside the workspace: {{.Cause}}",
	},
	"zh": {
		"folder.data":       "{{.Folder}} 是数据文件夹，或包含数据文件夹，智能体可以在那里更改自己的权限预设。请另选一个文件夹，或移走 --data。",
		"folder.file":       "{{.Folder}} 不是文件夹。",
		"folder.home":       "{{.Folder}} 是主文件夹，或包含主文件夹。请选择某个项目的文件夹。",
		"folder.missing":    "文件夹 {{.Folder}} 不存在。",
		"folder.moved":      "{{.Folder}} 现在指向了另一个文件夹 {{.Target}}。",
		"folder.private":    "{{.Folder}} 是 Interlock 自己的文件夹。请选择某个项目的文件夹。",
		"folder.relative":   "请输入文件夹的完整路径，例如 ~/projects/shop。",
		"folder.root":       "不能把整个文件系统当作项目。请选择某个项目的文件夹。",
		"folder.unreadable": "无法打开文件夹 {{.Folder}}：{{.Cause}}",
		"held.many":         "它创建了 {{.Max}} 个会自行运行的文件，因此已被停止。",
		"held.taken":        "{{.Path}} 现在已有别的内容，因此没有放回。",
		"limit.file":        "文件超过 {{.MiB}} MiB。",
		"path.missing":      "工作区中没有该文件或文件夹。",
		"path.notFile":      "该路径不是普通文件。",
		"path.notFolder":    "该路径不是文件夹。",
		"path.notText":      "该文件不是 UTF-8 文本。",
		"path.refused":      "路径必须是相对路径，且指向工作区内可读取的内容：{{.Cause}}",
	},
}
