package dev.kith.io.internal.cell;

import java.util.Set;

/** The units that may stand beside a number. */
public final class NumberUnits {
    private static final Set<String> CURRENCIES =
            Set.of("US$ R$ A$ C$ CA$ USD EUR GBP CHF JPY CNY INR CAD AUD SEK NOK DKK PLN kr kr. z\u0142".split(" "));

    private static final Set<String> MEASURES = Set.of(("mm cm m km in ft mi m\u00B2 km\u00B2 sqft ha m\u00B3 ml mL l L"
                    + " mg g kg t oz lb lbs ms s min h km/h m/s mph \u00B0C \u00B0F V W kW kWh kcal hp Hz MHz GHz"
                    + " Pa hPa kPa bar psi kB KB MB GB TB")
            .split(" "));

    private NumberUnits() {}

    /** Whether a unit is a currency's symbol or code. */
    public static boolean isCurrency(String unit) {
        return unit.length() == 1
                ? Character.getType(unit.charAt(0)) == Character.CURRENCY_SYMBOL
                : CURRENCIES.contains(unit);
    }

    /** Whether a unit is one of length, mass, time and the like. */
    static boolean isMeasure(String unit) {
        return MEASURES.contains(unit);
    }

    /** Whether a unit is known, and in its place. A measure comes last, and a lone letter after a space, unlike "1990s". */
    static boolean isKnown(String unit, String cell) {
        if (isMeasure(unit)) {
            return cell.endsWith(unit) && (unit.length() > 1 || Character.isSpaceChar(cell.charAt(cell.length() - 2)));
        }
        return unit.isEmpty() || unit.equals("%") || unit.equals("\u00B0") || isCurrency(unit);
    }
}
