package prose

import (
	"path"
	"slices"
	"strings"
)

// IsSourceFile tells what is surely committed from the data and settings that a program may keep elsewhere.
func IsSourceFile(name string) bool {
	return !slices.Contains(dataExtensions, strings.TrimPrefix(path.Ext(name), "."))
}

var (
	sourceExtensions = []string{
		"go", "mod", "sum", "py", "pyi", "ipynb", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "vue", "svelte", "astro", "rs",
		"c", "h", "cc", "cpp", "hpp", "cs", "csproj", "sln", "java", "kt", "kts", "scala", "swift", "m", "mm", "rb", "php",
		"pl", "lua", "r", "R", "dart", "ex", "exs", "erl", "hs", "ml", "clj", "zig", "nim", "lean", "sol", "sh", "bash", "zsh",
		"ps1", "bat", "sql", "proto", "graphql", "prisma", "tf", "html", "htm", "css", "scss", "less", "md", "mdx", "rst",
	}
	dataExtensions = []string{
		"txt", "adoc", "tex", "pdf", "json", "jsonl", "jsonc", "yaml", "yml", "toml", "ini", "cfg", "conf", "xml", "xaml",
		"csv", "tsv", "lock", "gradle", "cmake", "mk", "nix", "png", "jpg", "jpeg", "gif", "svg", "webp", "ico", "log", "patch",
		"gd", "tscn",
	}
)

// IsFileName reports a word that readers take for a file's name, which "e.g" and "cart.total" are not.
func IsFileName(base string) bool {
	extension := strings.TrimPrefix(path.Ext(base), ".")
	isKnown := slices.Contains(sourceExtensions, extension) || slices.Contains(dataExtensions, extension)
	return base == "Makefile" || base == "Dockerfile" || len(base) > len(extension)+1 && isKnown
}
