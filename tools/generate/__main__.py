import sys

from tools import messages
from tools.generate.files import generated

for path, text in generated():
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"wrote {path}")
sys.exit(messages.main())
