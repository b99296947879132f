package dev.kith.cli.report;

/** Writes HTML and SVG elements. Text and attribute values are always escaped, and there is no way to add raw text. */
final class Markup {
    private final StringBuilder out = new StringBuilder();

    /** Opens an element. Attributes alternate between names and values. */
    Markup open(String tag, Object... attributes) {
        out.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            out.append(' ').append(attributes[i]).append("=\"");
            text(attributes[i + 1] instanceof Double pixels ? coordinate(pixels) : attributes[i + 1].toString());
            out.append('"');
        }
        out.append('>');
        return this;
    }

    Markup close(String tag) {
        out.append("</").append(tag).append('>');
        return this;
    }

    /** An element that holds only text. */
    Markup element(String tag, String text, Object... attributes) {
        return open(tag, attributes).text(text).close(tag);
    }

    /** An SVG shape, with a tooltip unless that is empty. */
    Markup shape(String tag, String tooltip, Object... attributes) {
        open(tag, attributes);
        if (!tooltip.isEmpty()) {
            element("title", tooltip);
        }
        return close(tag);
    }

    /** An SVG label, cut to some characters. A label that is cut has its whole text as a tooltip. */
    Markup label(String text, int longest, Object... attributes) {
        if (text.codePointCount(0, text.length()) <= longest) {
            return element("text", text, attributes);
        }
        open("text", attributes).text(text.substring(0, text.offsetByCodePoints(0, longest - 1)) + "…");
        return element("title", text).close("text");
    }

    Markup text(String text) {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                default -> out.append(character);
            }
        }
        return this;
    }

    Markup append(Markup other) {
        out.append(other.out);
        return this;
    }

    /** A tenth of a pixel is as fine as anyone can see, and keeps pages small. */
    static String coordinate(double pixels) {
        return Double.toString(Math.round(pixels * 10) / 10.0);
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
