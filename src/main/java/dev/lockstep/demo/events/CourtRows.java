package dev.lockstep.demo.events;

import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Made-up court bulletins of about 2 KB. */
final class CourtRows {
    static final List<String> COLUMNS = Words.of("""
            cbid batchno uuid ptype ptypename title caseno casereason partys court casedate pdate province city
            keywords datasource noticeaddr docuclass docuclassname targetamount collectiondate crawlerid inputtime
            judgementresult structedent partyent plaintiffent structedinfo checkstatus updatetime pronouns
            judicialprocess doctpye judgebasis courtclass nerinfo docid""").all();

    private static final int TYPE = COLUMNS.indexOf("ptype");
    private static final int ENTITIES = COLUMNS.indexOf("structedent");
    private static final Set<String> WANTED_TYPES = Set.of("14", "15", "16", "17", "18", "19", "22", "23");
    private static final Words TYPES = Words.of("14 15 16 17 18 19 22 23 11");
    private static final Words TYPE_NAMES = Words.of("判决书 裁定书 调解书 决定书 通知书 开庭公告 送达公告 执行公告 其他");
    private static final Words LEGAL = Words.read("legal-words.txt");
    private static final Words CHARACTERS = Words.read("characters.txt");
    private static final Words REASONS =
            Words.of("民间借贷 买卖合同 金融借款合同 劳动合同 物业服务合同 房屋租赁合同 建设工程施工合同 信用卡 追偿权 承揽合同 运输合同 保险 股权转让 侵害商标权");
    private static final Words PROVINCES = Words.of("广东 江苏 浙江 山东 河南 四川 河北 湖南 安徽 湖北 福建 辽宁 陕西 江西 云南 山西 贵州 吉林 甘肃 海南");
    private static final Words TRADES = Words.of("科技 商贸 建设 物流 置业 实业 机械 电子 食品 纺织 投资 传媒 能源 医药 装饰 农业");
    private static final Words PARTIES = Words.of("甲某 乙某 丙某 丁某 戊某 己某 庚某 辛某");
    private static final Words STAGES = Words.of("一审 二审 执行 再审");
    private static final Words LEVELS = Words.of("基层 中级 高级");
    private static final LocalDateTime FIRST_INPUT = LocalDateTime.of(2024, 1, 1, 0, 0);

    private CourtRows() {}

    /** What the example's filter says, written without it. */
    static boolean isWanted(List<@Nullable String> row) {
        String entities = row.get(ENTITIES);
        return WANTED_TYPES.contains(row.get(TYPE)) && entities != null && !entities.isEmpty();
    }

    static List<@Nullable String> row(int key, int revision, Chance chance) {
        SplittableRandom random = chance.lasting();
        SplittableRandom changing = chance.changing();
        String type = TYPES.pick(random);
        String typeName = TYPE_NAMES.all().get(TYPES.all().indexOf(type));
        String reason = REASONS.pick(random) + "纠纷";
        String province = PROVINCES.pick(random);
        String city = "某" + CHARACTERS.pick(random) + "市";
        String plaintiff = company(city, random);
        String defendant = company(city, random);
        String party = PARTIES.pick(random);
        String amount = random.nextInt(1_000, 5_000_000) + "." + random.nextInt(10, 100);
        LocalDateTime input = FIRST_INPUT.plusSeconds(key);
        String entities = "[{\"name\":\"" + defendant + "\",\"role\":\"被告\",\"code\":\"" + hex(random) + "\"}]";
        return Arrays.asList(
                hex(random).substring(8) + HexFormat.of().toHexDigits(key),
                String.valueOf(20_240_000_000L + key / 1000 + revision),
                new UUID(random.nextLong(), random.nextLong()).toString(),
                type,
                typeName,
                plaintiff + "与" + party + reason + typeName,
                "（2023）某" + random.nextInt(1000, 10_000) + "民初" + random.nextInt(1, 30_000) + "号",
                reason,
                plaintiff + "," + defendant + "," + party,
                city + CHARACTERS.pick(random) + "区人民法院",
                input.toLocalDate().minusDays(random.nextInt(30, 400)).toString(),
                input.toLocalDate().minusDays(random.nextInt(30)).toString(),
                province,
                city,
                LEGAL.join(random, 4, ","),
                "公告网站" + random.nextInt(40),
                "https://court.example/notice/" + hex(random) + ".html",
                String.valueOf(random.nextInt(1, 6)),
                "民事案件",
                random.nextInt(4) == 0 ? null : amount,
                input.toLocalDate().toString(),
                "crawler-" + random.nextInt(64),
                time(input),
                prose(changing, changing.nextInt(90, 270)),
                changing.nextInt(40) == 0 ? empty(changing) : entities,
                defendant,
                plaintiff,
                "{\"amount\":" + amount + ",\"summary\":\"" + prose(random, 30) + "\"}",
                String.valueOf(changing.nextInt(3)),
                time(input.plusMinutes(revision)),
                random.nextBoolean() ? null : "原告,被告",
                prose(random, random.nextInt(90, 280)),
                STAGES.pick(random),
                "《民法典》第" + random.nextInt(1, 1260) + "条,《民事诉讼法》第" + random.nextInt(1, 300) + "条",
                LEVELS.pick(random),
                "{\"org\":[\"" + plaintiff + "\"],\"person\":[\"" + party + "\"]}",
                hex(random) + hex(random));
    }

    /** Common terms, rare words and figures, mixed so that it does not compress to nothing. */
    private static String prose(SplittableRandom random, int length) {
        StringBuilder text = new StringBuilder(length + 16);
        while (text.length() < length) {
            switch (random.nextInt(20)) {
                case 0 -> text.append(random.nextInt(100, 900_000)).append("元");
                case 1, 2 -> text.append(LEGAL.pick(random)).append('，');
                case 3, 4, 5, 6 -> text.append(CHARACTERS.pick(random)).append(CHARACTERS.pick(random));
                default -> text.append(LEGAL.pick(random));
            }
        }
        return text.append('。').toString();
    }

    private static String company(String city, SplittableRandom random) {
        return city + "某" + CHARACTERS.pick(random) + TRADES.pick(random) + "有限公司";
    }

    private static @Nullable String empty(SplittableRandom random) {
        return random.nextBoolean() ? "" : null;
    }

    private static String hex(SplittableRandom random) {
        return HexFormat.of().toHexDigits(random.nextLong());
    }

    private static String time(LocalDateTime time) {
        // LocalTime leaves out seconds that are zero.
        return time.toLocalDate() + " " + time.toLocalTime() + (time.getSecond() == 0 ? ":00" : "");
    }
}
