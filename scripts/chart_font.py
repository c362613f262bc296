"""Writes lib/charts/font.ts from DejaVuSans.ttf (Debian: fonts-dejavu-core). Needs fontTools.

    python3 scripts/chart_font.py /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
"""
import base64
import io
import sys

from fontTools import subset

# Latin, Greek, Cyrillic, punctuation, raised and lowered digits, arrows, mathematics, card suits.
WANTED = (
    "20-7e,a0-17f,218-21b,384-3ce,3d5,400-45f,490-491,1ea0-1ef9,2010-2027,2030-2033,2044,"
    "2070-208e,20ac,2190-2194,2202,2206,220f,2211-2212,2215,2217-221e,2220,222b,2248,2260-2261,"
    "2264-2265,22c5,2308-230b,2660-2667,fffd"
)

options = subset.Options(hinting=False, layout_features=[], notdef_outline=True)
options.drop_tables += ["MATH", "FFTM", "GPOS", "GSUB", "GDEF", "kern"]
font = subset.load_font(sys.argv[1], options)
licence = font["name"].getDebugName(13).replace("\r", "")
subsetter = subset.Subsetter(options)
subsetter.populate(unicodes=subset.parse_unicodes(WANTED))
subsetter.subset(font)
packed = io.BytesIO()
subset.save_font(font, packed, options)

runs = []
for code in sorted(font.getBestCmap()):
    if runs and runs[-1][1] == code - 1:
        runs[-1][1] = code
    else:
        runs.append([code, code])
covered = "".join(f"\\u{low:04x}" + (f"-\\u{high:04x}" if high > low else "") for low, high in runs)
notice = "\n".join(f" * {line}".rstrip() for line in licence.strip().split("\n"))

with open("lib/charts/font.ts", "w") as out:
    out.write(f"""// deno-fmt-ignore-file
/*! A part of DejaVu Sans, written by scripts/chart_font.py. Its licence:
 *
{notice}
 */

export const FONT_FAMILY = "DejaVu Sans";

/** Matches each character that the font lacks. */
export const NOT_IN_FONT = /[^\\s{covered}]/gu;

/** A TrueType file. */
export const FONT_BASE64: string = "{base64.b64encode(packed.getvalue()).decode()}";
""")
