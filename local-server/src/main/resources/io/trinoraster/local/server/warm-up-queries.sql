SELECT max(RS_SummaryStats(RS_MapAlgebra(rast, 'D', 'out = (rast[1] - rast[0]) / (rast[1] + rast[0] + 1);'), 'mean')), count(*)
FROM images;

SELECT count(*), min(name)
FROM images
WHERE RS_Intersects(rast, ST_GeomFromText('POLYGON ((-1.87 36.1, -1.84 36.1, -1.85 36.12, -1.87 36.1))'));

SELECT format('place %s', id), sum(RS_ZonalStatsAll(rast, outline).count), RS_ZonalStats_Aggr(rast, outline, 2).mean mean
FROM images JOIN places ON RS_Intersects(rast, outline)
WHERE name LIKE 'image-2-%'
GROUP BY 1
ORDER BY mean DESC
LIMIT 10;

SELECT avg(first.mean), avg(second.stddev), max(third.max - third.min)
FROM (SELECT RS_SummaryStatsAll(rast, 1) first, RS_SummaryStatsAll(rast, 2) second, RS_SummaryStatsAll(rast, 3) third FROM images);

SELECT count(*), avg(RS_Value(rast, centre, 2))
FROM images JOIN places ON RS_Intersects(rast, centre)
WHERE RS_SRID(rast) = 32630;

SELECT name, RS_SummaryStats(RS_Transform(rast, 3857, 'Bilinear'), 'max', 1)
FROM images
WHERE name LIKE 'image-4%-1_';

SELECT RS_AsPNG(RS_Warp_Aggr(RS_Band(rast, ARRAY[1]), RS_XYZCell(7, 63, 50)), 'viridis', 1000, 3000)
FROM images
WHERE name LIKE 'image-2%';
