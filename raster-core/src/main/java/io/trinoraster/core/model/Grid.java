package io.trinoraster.core.model;

import java.util.Optional;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.max;
import static java.lang.Math.rint;

/**
 * A raster's size and the affine map from pixel corners to its CRS. The centre of the first pixel is column 0.5, row 0.5.
 */
public record Grid(int width, int height, double upperLeftX, double upperLeftY, double scaleX, double scaleY, double skewX, double skewY)
{
    // Programs differ in the last digits of a georeference; a thousandth of a pixel is still the same place
    private static final double PIXEL_TOLERANCE = 1e-3;

    public Grid
    {
        if (width < 1 || height < 1) {
            throw invalid("A raster's width and height must be at least 1, not %s and %s", width, height);
        }
        double determinant = scaleX * scaleY - skewX * skewY;
        if (!Double.isFinite(upperLeftX) || !Double.isFinite(upperLeftY) || !Double.isFinite(determinant) || determinant == 0) {
            throw invalid("A georeference needs finite terms and pixels with an area, not origin (%s, %s), scale (%s, %s), skew (%s, %s)", upperLeftX, upperLeftY, scaleX, scaleY, skewX, skewY);
        }
    }

    /**
     * The grid that GDAL gives a file without georeference.
     */
    public static Grid unreferenced(int width, int height)
    {
        return new Grid(width, height, 0, 0, 1, 1, 0, 0);
    }

    public Window window()
    {
        return new Window(0, 0, width, height);
    }

    public long size()
    {
        return (long) width * height;
    }

    public boolean isSkewed()
    {
        return skewX != 0 || skewY != 0;
    }

    public double determinant()
    {
        return scaleX * scaleY - skewX * skewY;
    }

    public double worldX(double column, double row)
    {
        return upperLeftX + column * scaleX + row * skewX;
    }

    public double worldY(double column, double row)
    {
        return upperLeftY + column * skewY + row * scaleY;
    }

    public double column(double x, double y)
    {
        if (!isSkewed()) {
            return (x - upperLeftX) / scaleX;
        }
        return ((x - upperLeftX) * scaleY - (y - upperLeftY) * skewX) / determinant();
    }

    public double row(double x, double y)
    {
        if (!isSkewed()) {
            return (y - upperLeftY) / scaleY;
        }
        return ((y - upperLeftY) * scaleX - (x - upperLeftX) * skewY) / determinant();
    }

    /**
     * The grid of a window, which may reach outside this one.
     */
    public Grid crop(Window window)
    {
        return new Grid(window.width(), window.height(), worldX(window.x(), window.y()), worldY(window.x(), window.y()), scaleX, scaleY, skewX, skewY);
    }

    /**
     * Whether both grids have the same size and put every pixel in the same place.
     */
    public boolean matches(Grid other)
    {
        return width == other.width && height == other.height && sharesCorner(other, 0, 0) && sharesCorner(other, width, 0) && sharesCorner(other, 0, height);
    }

    /**
     * Where another grid lies, inside this one or not, if its pixels line up with this one's.
     */
    public Optional<Window> windowOf(Grid other)
    {
        double column = rint(column(other.upperLeftX, other.upperLeftY));
        double row = rint(row(other.upperLeftX, other.upperLeftY));
        if (max(abs(column) + other.width, abs(row) + other.height) > Integer.MAX_VALUE / 2) {
            return Optional.empty();
        }
        return Optional.of(new Window((int) column, (int) row, other.width, other.height)).filter(window -> crop(window).matches(other));
    }

    private boolean sharesCorner(Grid other, int column, int row)
    {
        double x = other.worldX(column, row);
        double y = other.worldY(column, row);
        return abs(column(x, y) - column) <= PIXEL_TOLERANCE && abs(row(x, y) - row) <= PIXEL_TOLERANCE;
    }
}
