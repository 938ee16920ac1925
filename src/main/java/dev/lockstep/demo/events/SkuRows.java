package dev.lockstep.demo.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.SplittableRandom;

/** Made-up SKU descriptions. An update changes the description and keeps {@code main_id}. */
final class SkuRows {
    static final List<String> COLUMNS = Words.of("""
            main_id item_sku item_main_sku bot_id vender_id category3 category3_id entity_type entity_value
            entity_source brand_code brand_en""").all();

    private static final Words PRODUCT = Words.read("product-words.txt");
    private static final Words CATEGORIES =
            Words.of("手机 耳机 笔记本 显示器 冰箱 洗衣机 空调 电饭煲 保温杯 床垫 台灯 书桌 跑步鞋 羽绒服 衬衫 双肩包 牛奶 茶叶 坚果 洗发水 纸巾 积木 帐篷 轮胎");
    private static final Words ENTITY_TYPES = Words.of("颜色 材质 功能 规格 风格 适用场景 包装 售后");
    private static final Words SOURCES = Words.of("title attribute detail ocr review");

    private SkuRows() {}

    @SuppressWarnings("deprecation") // The table's keys are MD5 sums. They protect nothing.
    static List<String> row(int key, int revision, Chance chance) {
        SplittableRandom random = chance.lasting();
        SplittableRandom changing = chance.changing();
        long sku = 100_000_000_000L + key * 16L + random.nextInt(16);
        int vendor = random.nextInt(10_000, 30_000);
        int brand = random.nextInt(1000, 9000);
        String category = CATEGORIES.pick(random);
        String entityType = ENTITY_TYPES.pick(random);
        return List.of(
                Hashing.md5().hashString(sku + entityType + vendor, UTF_8).toString(),
                String.valueOf(sku),
                String.valueOf(sku - sku % 128),
                String.valueOf(vendor + 500_000),
                String.valueOf(vendor),
                category,
                String.valueOf(650 + CATEGORIES.all().indexOf(category)),
                entityType,
                PRODUCT.join(changing, changing.nextInt(2, 9), " ") + " " + (revision + 1) + "代",
                SOURCES.pick(changing),
                String.valueOf(brand),
                "brand-" + Integer.toString(brand, Character.MAX_RADIX));
    }
}
