# Turns each line of a .messages file into one line of JavaScript, and writes the source map to `map`.

function base(path) {
	sub(/.*\//, "", path)
	return path
}

{
	# A segment is a step in output column, source, line and column. A is 0, and C is 1.
	mappings = mappings (NR == 1 ? "AAAA" : ";AACA")
	source = $0
	gsub(/[\\"]/, "\\\\&", source)
	gsub(/\t/, "\\t", source)
	content = content source "\\n"
}

$2 != "=" || /^#/ {
	print ""
	next
}

{
	message = $0
	sub(/^[^=]*= */, "", message)
	gsub(/[\\`$]/, "\\\\&", message)
	gsub(/[{]/, "${values.", message)
	print "export const " $1 " = (values) => `" message "`;"
}

END {
	print "//# sourceMappingURL=" base(map)
	printf "{\"version\":3,\"sources\":[\"%s\"],\"sourcesContent\":[\"%s\"],\"names\":[],\"mappings\":\"%s\"}\n", base(FILENAME), content, mappings > map
}
